package akin.index;

import akin.common.Lifecycle;
import akin.common.ShardMaps;
import akin.index.raft.Group;
import akin.index.raft.Moves;
import akin.internal.v1.CatalogState;
import akin.internal.v1.Placement;
import akin.internal.v1.ShardMap;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks at a node's replicas four times a second, and takes each one step towards what the shard
 * map says. It keeps no plan, so any step may fail, and any leader may take the next.
 */
final class Steward {
  private static final Logger LOG = LoggerFactory.getLogger(Steward.class);
  private static final Duration PERIOD = Duration.ofMillis(250);
  private static final Duration SCRUB_PERIOD = Duration.ofHours(24);
  private static final Duration FAREWELL = Duration.ofSeconds(2);

  private interface Step {
    void take() throws IOException, InterruptedException;
  }

  private final Replicas replicas;
  private final DataFolder folder;
  private final Greetings greetings;
  private final Moves moves;
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

  /** The steps under way, by name. */
  private final Set<String> busy = ConcurrentHashMap.newKeySet();

  private final Map<String, String> lastProblems = new ConcurrentHashMap<>();
  private volatile long savedCatalog = -1;

  @Inject
  Steward(Replicas replicas, DataFolder folder, Greetings greetings, Lifecycle lifecycle) {
    this.replicas = replicas;
    this.folder = folder;
    this.greetings = greetings;
    this.moves = new Moves(replicas.raft(), replicas.peers(), replicas.room());
    ScheduledExecutorService timer =
        Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("akin-steward").daemon().factory());
    var _ = timer.scheduleWithFixedDelay(this::look, 0, PERIOD.toMillis(), TimeUnit.MILLISECONDS);
    var _ =
        timer.scheduleWithFixedDelay(
            () -> start("scrub", this::scrub),
            SCRUB_PERIOD.toHours(),
            SCRUB_PERIOD.toHours(),
            TimeUnit.HOURS);
    lifecycle.addFarewell(
        () -> {
          timer.shutdownNow();
          timer.close();
          replicas
              .raft()
              .groups()
              .forEach(group -> start("farewell " + group.id(), () -> moves.abdicate(group)));
          threads.shutdown();
          var _ = threads.awaitTermination(FAREWELL.toMillis(), TimeUnit.MILLISECONDS);
          threads.shutdownNow();
        });
  }

  private void look() {
    // A start on a full disk would only fail.
    start(
        "restart the log",
        replicas.room().canFollow() ? replicas.raft()::recover : replicas.raft()::stopIfFailed);
    start("save the catalog", this::saveCatalog);
    start(
        "follow the map",
        () ->
            greetings.adopt(
                replicas
                    .catalog()
                    .map(CatalogState::getShardMap)
                    .orElse(ShardMap.getDefaultInstance())));
    for (Placement placement : ShardMaps.groups(folder.state().getShardMap())) {
      replicas
          .raft()
          .find(placement.getId())
          .ifPresent(
              group -> {
                start("check " + group.id(), () -> replicas.barrier().probe(group));
                start("tend " + group.id(), () -> tend(group, placement.getNodeIdsList()));
              });
    }
  }

  /** Shards save themselves as they flush. */
  private void saveCatalog() {
    long index = replicas.catalog().map(CatalogState::getIndex).orElse(savedCatalog);
    if (index != savedCatalog) {
      savedCatalog = index;
      replicas.raft().snapshot(ShardMaps.CATALOG);
    }
  }

  private void tend(Group group, List<String> wanted) throws IOException, InterruptedException {
    if (moves.isReleased(group, wanted)) {
      replicas.remove(group.id());
    } else {
      moves.step(group, wanted);
    }
  }

  private void scrub() throws IOException {
    for (Group group : replicas.raft().groups()) {
      var _ = group.replica().scrub();
    }
  }

  private void start(String name, Step step) {
    if (busy.add(name)) {
      threads.execute(
          () -> {
            try {
              step.take();
              lastProblems.remove(name);
            } catch (IOException | RuntimeException e) {
              String problem = String.valueOf(e.getMessage());
              if (!threads.isShutdown() && !problem.equals(lastProblems.put(name, problem))) {
                LOG.warn("Could not {}, and will try again: {}", name, problem);
              }
            } catch (InterruptedException e) {
              Thread.currentThread().interrupt();
            } finally {
              busy.remove(name);
            }
          });
    }
  }
}
