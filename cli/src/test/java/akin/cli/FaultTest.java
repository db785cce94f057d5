package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import akin.common.Lifecycle;
import akin.v1.GetStatusRequest;
import akin.v1.GetStatusResponse;
import akin.v1.ReplicaCondition;
import akin.v1.ReplicaStatus;
import com.google.common.collect.Iterables;
import io.grpc.StatusException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three index nodes and two routers, as real processes, under seeded faults. {@code -Dakin.faults}
 * sets their number, {@code -Dakin.seed} their order, and {@code -Dakin.only} a pattern of their
 * kinds.
 */
class FaultTest {
  private enum Fault {
    KILL_LEADER,
    KILL_ROUTER,
    PAUSE_LEADER,
    CUT_LEADER_FROM_PEERS,
    CUT_NODE_OFF,
    CUT_LEADER_FROM_ONE_PEER,
    CUT_LEADER_FROM_A_ROUTER,
    FILL_DISK,
    ROLLING_RESTART
  }

  /** Long enough for an election, also where service never stopped. */
  private static final Duration HOLD = Duration.ofMillis(2200);

  /** Hundreds of starts on a small machine would otherwise be spent compiling. */
  private static final List<String> LIGHT_JVM =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  @TempDir Path folder;
  private final long seed = Long.getLong("akin.seed", 1);
  private final Random random = new Random(seed);
  private final Lifecycle lifecycle = new Lifecycle();
  private final Network network = lifecycle.add(new Network());
  private final Map<String, ServiceProcess> processes = new LinkedHashMap<>();
  private final List<String> nodes = List.of("a", "b", "c");
  private final List<String> routers = List.of("r", "s");
  private final Map<String, Api> apis = new HashMap<>();
  private final Traffic traffic = new Traffic();
  private boolean ownDisks = true;

  @BeforeEach
  void start() throws Exception {
    for (String node : nodes) {
      Path disk = Files.createDirectory(folder.resolve(node));
      ownDisks &= command("mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", disk);
      lifecycle.add(() -> command("umount", "--lazy", disk));
      launch(node, "index", "--data", disk.resolve("data"));
    }
    for (String node : nodes) {
      network.register(node, processes.get(node).ready().grpc.getPort());
    }
    String index =
        nodes.stream()
            .map(node -> processes.get(node).grpc.toString())
            .collect(Collectors.joining(","));
    for (String router : routers) {
      launch(router, "router", "--index", index);
    }
    for (String router : routers) {
      apis.put(router, lifecycle.add(new Api(processes.get(router).ready().grpc)));
    }
    awaitHealth();
    apis.get("r").create(Traffic.COLLECTION, Api.feature(Ledger.DIMENSION, "l2"));
    traffic.routers.addAll(apis.values());
    lifecycle.add(traffic).start(seed);
    traffic.awaitService();
  }

  private void launch(String name, Object... arguments) throws IOException {
    List<String> options =
        Stream.concat(LIGHT_JVM.stream(), network.attach(name).stream()).toList();
    processes.put(name, lifecycle.add(new ServiceProcess(options, folder, arguments)));
  }

  private static boolean command(Object... words) throws Exception {
    return new ProcessBuilder(Arrays.stream(words).map(String::valueOf).toList()).start().waitFor()
        == 0;
  }

  @AfterEach
  void stop() {
    lifecycle.close();
  }

  @Test
  void noWriteIsLostAndNoAnswerIsWrongOrStale() throws Exception {
    List<Fault> deck = new ArrayList<>(List.of(Fault.values()));
    if (!ownDisks) {
      System.out.println("Leaving out full disks: this user cannot mount a tmpfs.");
      deck.remove(Fault.FILL_DISK);
    }
    deck.removeIf(fault -> !fault.name().matches(System.getProperty("akin.only", ".*")));
    Map<Fault, List<Duration>> gaps = new EnumMap<>(Fault.class);
    for (int count = 0; count < Integer.getInteger("akin.faults", deck.size()); count++) {
      if (count % deck.size() == 0) {
        Collections.shuffle(deck, random);
      }
      Fault fault = deck.get(count % deck.size());
      traffic.failures.clear();
      var _ = traffic.takeLongestGap();
      try {
        inject(fault);
        awaitHealth();
        traffic.awaitService();
        assertThat(traffic.wrong).isEmpty();
      } catch (Exception | AssertionError e) {
        throw new AssertionError(
            "fault %d, %s, of seed %d%n%s".formatted(count, fault, seed, logs()), e);
      }
      Duration gap = traffic.takeLongestGap();
      gaps.computeIfAbsent(fault, _ -> new ArrayList<>()).add(gap);
      System.out.printf(
          "Fault %d, %s: longest gap %d ms, %d failed calls %s%n",
          count,
          fault,
          gap.toMillis(),
          traffic.failures.size(),
          Objects.toString(traffic.failures.peek(), ""));
    }
    checkAfterKillingAll();
    gaps.forEach(
        (fault, all) ->
            System.out.printf(
                "%s: %d times; longest gap: median %d ms, worst %d ms%n",
                fault,
                all.size(),
                all.stream().sorted().toList().get(all.size() / 2).toMillis(),
                Collections.max(all).toMillis()));
    System.out.printf(
        "%d acknowledged writes, %d checked answers%n",
        traffic.writes.get(), traffic.answers.get());
  }

  private void inject(Fault fault) throws Exception {
    String leader = leader();
    String any = nodes.get(random.nextInt(nodes.size()));
    switch (fault) {
      case KILL_LEADER -> {
        processes.get(leader).kill();
        hold();
        processes.get(leader).restart();
      }
      case KILL_ROUTER -> replaceRouter(routers.get(random.nextInt(2)), false);
      case PAUSE_LEADER -> {
        processes.get(leader).signal("STOP");
        hold();
        processes.get(leader).signal("CONT");
      }
      case CUT_LEADER_FROM_PEERS -> partition(leader, nodes);
      case CUT_NODE_OFF -> partition(any, List.copyOf(processes.keySet()));
      case CUT_LEADER_FROM_ONE_PEER ->
          partition(leader, List.of(others(leader, nodes).get(random.nextInt(2))));
      case CUT_LEADER_FROM_A_ROUTER -> partition(leader, List.of(routers.get(random.nextInt(2))));
      case FILL_DISK -> {
        Path filler = folder.resolve(random.nextBoolean() ? leader : any).resolve("filler");
        assertThatIOException().isThrownBy(() -> fill(filler));
        hold();
        Files.delete(filler);
      }
      case ROLLING_RESTART -> rollingRestart();
    }
  }

  private static void fill(Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      for (byte[] zeros = new byte[1 << 16]; ; ) {
        out.write(zeros);
      }
    }
  }

  private static List<String> others(String name, Collection<String> all) {
    return all.stream().filter(other -> !other.equals(name)).toList();
  }

  private void partition(String name, List<String> from) throws Exception {
    others(name, from).forEach(other -> network.cut(name, other));
    hold();
    network.mend();
  }

  /** Service must come back while the fault lasts. */
  private void hold() throws Exception {
    Thread.sleep(HOLD);
    traffic.awaitService();
  }

  private void rollingRestart() throws Exception {
    for (String node : nodes) {
      assertThat(processes.get(node).terminate()).isZero();
      processes.get(node).restart();
      awaitHealth();
    }
    replaceRouter(routers.get(random.nextInt(2)), true);
    assertThat(traffic.failures).as("the failed calls of a rolling restart").isEmpty();
  }

  /** Before a planned stop, the load balancer is told. */
  private void replaceRouter(String router, boolean planned) throws Exception {
    Api api = apis.get(router);
    if (planned) {
      traffic.routers.remove(api);
      Thread.sleep(200);
      assertThat(processes.get(router).terminate()).isZero();
    } else {
      processes.get(router).kill();
      traffic.routers.remove(api);
    }
    processes.get(router).restart();
    api.channel.resetConnectBackoff();
    awaitHealth();
    traffic.routers.add(api);
  }

  private void checkAfterKillingAll() throws Exception {
    traffic.close();
    nodes.forEach(node -> processes.get(node).kill());
    for (String node : nodes) {
      processes.get(node).restart();
    }
    awaitHealth();
    for (int i = 0; i < 30; i++) {
      traffic.read(apis.get("r"), new SplittableRandom(i));
    }
    assertThat(traffic.wrong).isEmpty();
  }

  private static GetStatusResponse status(Api api) throws StatusException {
    return api.client.cluster().getStatus(GetStatusRequest.getDefaultInstance());
  }

  private static List<ReplicaStatus> replicas(GetStatusResponse status) {
    return Stream.concat(status.getShardsList().stream(), Stream.of(status.getCatalog()))
        .flatMap(group -> group.getReplicasList().stream())
        .toList();
  }

  /** Returns the node that leads a random group. */
  private String leader() throws Exception {
    GetStatusResponse status = status(apis.get("r"));
    List<ReplicaStatus> leaders =
        replicas(status).stream()
            .filter(replica -> replica.getCondition() == ReplicaCondition.REPLICA_CONDITION_LEADER)
            .toList();
    String id = leaders.get(random.nextInt(12) % leaders.size()).getNode();
    String address =
        Iterables.find(status.getNodesList(), node -> node.getId().equals(id)).getAddress();
    return Iterables.find(nodes, node -> processes.get(node).grpc.toString().equals(address));
  }

  private void awaitHealth() throws Exception {
    for (Api api : apis.values()) {
      Checks.eventually(
          () ->
              assertThat(replicas(status(api)))
                  .hasSize(12)
                  .extracting(ReplicaStatus::getCondition)
                  .containsOnly(
                      ReplicaCondition.REPLICA_CONDITION_LEADER,
                      ReplicaCondition.REPLICA_CONDITION_FOLLOWER));
    }
  }

  private String logs() throws IOException {
    StringBuilder logs = new StringBuilder();
    for (Map.Entry<String, ServiceProcess> process : processes.entrySet()) {
      String log = process.getValue().log().replaceAll("\tat .*\n", "");
      logs.append("Log of ")
          .append(process.getKey())
          .append(":\n")
          .append(log.substring(Math.max(0, log.length() - 4000)));
    }
    return logs.toString();
  }
}
