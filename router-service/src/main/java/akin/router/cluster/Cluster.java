package akin.router.cluster;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import akin.common.Calls;
import akin.common.Errors;
import akin.common.Limits;
import akin.common.ShardMaps;
import akin.internal.v1.Placement;
import akin.internal.v1.ShardMap;
import akin.internal.v1.WriteId;
import akin.v1.Leniency;
import com.google.common.base.Suppliers;
import io.grpc.Channel;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends calls to the replicas that can serve them, and to others when those fail. */
public final class Cluster {
  /** The shape of a new cluster. 0 stands for a shard a node, and for 3 replicas if they fit. */
  public record Layout(int shards, int replicas) {
    public Layout {
      checkArgument(
          shards >= 0 && shards <= Limits.SHARDS,
          "the number of shards must be from 1 to %s",
          Limits.SHARDS);
      checkArgument(
          Set.of(0, 1, 3, 5).contains(replicas), "the number of replicas must be 1, 3 or 5");
    }
  }

  /** A call that changes a group, and passes on the id that makes it safe to repeat. */
  public interface Change<R> {
    R on(Channel channel, WriteId id) throws StatusException, InterruptedException;
  }

  /** The choices of replicas for whole reads, made once for each piece of news. */
  private record Choices(Holders holders, Map<Integer, Topology> byTurn) {}

  private final Roster roster;
  private final String client = UUID.randomUUID().toString();
  private final AtomicLong writes = new AtomicLong();
  private final AtomicInteger turns = new AtomicInteger();
  private final AtomicReference<Supplier<Choices>> choices = new AtomicReference<>();
  private volatile boolean discovered;

  /** Takes the addresses of some index nodes; for a new cluster, of all. */
  public Cluster(List<String> seeds, Function<String, Peer> dialer, Layout layout) {
    this.roster = new Roster(seeds, dialer, layout, this::reconsider);
    reconsider();
  }

  private void reconsider() {
    choices.set(
        Suppliers.memoize(
            () -> {
              ShardMap map = roster.map();
              List<Member> own =
                  roster.nodes().values().stream()
                      .filter(member -> member.report().getClusterId().equals(map.getClusterId()))
                      .toList();
              return new Choices(new Holders(map, own), new ConcurrentHashMap<>());
            }));
  }

  Roster roster() {
    return roster;
  }

  /** Returns the shard map, asking the nodes if it is not known yet. */
  ShardMap map() {
    if (!discovered) {
      synchronized (this) {
        if (!discovered) {
          roster.discover();
          discovered = true;
        }
      }
    }
    return roster.map();
  }

  private Choices choices() {
    var _ = map();
    return requireNonNull(choices.get()).get();
  }

  Holders holders() {
    return choices().holders();
  }

  /** Asks the nodes for news in the background, and fails unless every group can be read. */
  public void refresh() {
    ShardMap map = map();
    var _ = greetAll();
    for (Placement group : ShardMaps.groups(map)) {
      if (!holders().canServe(group, false)) {
        throw Errors.of(
            Status.UNAVAILABLE,
            "%s has no leader with a majority. %s",
            name(group),
            roster.silence());
      }
    }
  }

  CompletableFuture<?> greetAll() {
    return roster.greetAll();
  }

  boolean hasAlternatives() {
    return roster.hasAlternatives();
  }

  public List<Placement> shards() {
    return map().getShardsList();
  }

  public Placement shardOf(String itemId) {
    return Placements.shardOf(map(), itemId);
  }

  public Placement catalog() {
    return map().getCatalog();
  }

  private int nextTurn() {
    return Math.floorMod(turns.incrementAndGet(), map().getReplicas());
  }

  /** Returns a replica of each shard or, for a partial read, of each that can answer. */
  Topology topology(Leniency leniency) {
    Choices now = choices();
    return leniency.getPartial()
        ? choose(
            nextTurn(), shard -> now.holders().canServe(shard, leniency.getStale()), now.holders())
        : now.byTurn().computeIfAbsent(nextTurn(), turn -> choose(turn, _ -> true, now.holders()));
  }

  private Topology choose(int turn, Predicate<Placement> wanted, Holders holders) {
    List<Optional<Member>> readers = new ArrayList<>();
    for (Placement shard : shards()) {
      readers.add(
          wanted.test(shard)
              ? Optional.of(known(holders.reader(shard, turn), shard))
              : Optional.empty());
    }
    return new Topology(map(), readers, this::node);
  }

  private Member known(@Nullable Member member, Placement group) {
    if (member == null) {
      throw roster.missing(name(group));
    }
    return member;
  }

  private String name(Placement group) {
    return group.getId().equals(ShardMaps.CATALOG)
        ? "the catalog"
        : "shard " + shards().indexOf(group);
  }

  private Node node(Member member, List<String> shardIds) {
    return new Node(
        member::peer,
        shardIds,
        () -> {
          member.distrust();
          reconsider();
        });
  }

  /** Reads one group from any replica. */
  public <R> R read(Placement group, Peer.Call<R> call) {
    return retrying(
        _ -> node(known(holders().reader(group, nextTurn()), group), List.of()).call(call));
  }

  /** Reads every shard once, asking all chosen nodes at the same time. */
  public <R> List<R> readAll(Function<Node, R> call) {
    return retrying(_ -> Calls.inParallel(topology(Leniency.getDefaultInstance()).nodes(), call));
  }

  /** Changes one group through its leader, at most once however often it is tried. */
  public <R> R write(Placement group, Change<R> change) {
    WriteId.Builder id = WriteId.newBuilder().setClient(client).setNumber(writes.incrementAndGet());
    return retrying(
        patience ->
            known(holders().leader(group), group)
                .peer()
                .call(
                    channel -> change.on(channel, id.setAgeMillis(patience.ageMillis()).build())));
  }

  private <R> R retrying(Function<Patience, R> attempt) {
    for (Patience patience = new Patience(this); ; ) {
      try {
        return attempt.apply(patience);
      } catch (StatusRuntimeException e) {
        patience.bear(e, hasAlternatives());
      }
    }
  }
}
