package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import akin.common.Lifecycle;
import io.grpc.StatusException;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.health.v1.HealthGrpc;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A router, an extractor and three replicas, each a process with little memory. */
final class SmallCluster implements AutoCloseable {
  /**
   * The limits follow the cores, so those are fixed too. Optimising compilers would take most of
   * the time.
   */
  private static final List<String> SMALL =
      List.of(
          "-Xmx256m",
          "-XX:MaxDirectMemorySize=256m",
          "-XX:ActiveProcessorCount=1",
          "-XX:TieredStopAtLevel=1",
          "-XX:+ExitOnOutOfMemoryError");

  private final Lifecycle lifecycle = new Lifecycle();
  private final Map<ServiceProcess, Api> all = new LinkedHashMap<>();
  final List<ServiceProcess> nodes = new ArrayList<>();
  ServiceProcess router;
  Api api;

  void start(Path folder) throws Exception {
    for (int i = 0; i < 3; i++) {
      nodes.add(launch(folder, "index", "--data", folder.resolve("node" + i)));
    }
    ServiceProcess extractor = launch(folder, "extractor");
    List<String> addresses = new ArrayList<>();
    for (ServiceProcess node : nodes) {
      connect(node);
      addresses.add(node.grpc.toString());
    }
    connect(extractor);
    router =
        launch(
            folder,
            "router",
            "--shards",
            1,
            "--index",
            String.join(",", addresses),
            "--extractor",
            extractor.grpc);
    api = connect(router);
    Checks.eventually(this::assertHealthy);
  }

  private ServiceProcess launch(Path folder, Object... arguments) throws IOException {
    return lifecycle.add(new ServiceProcess(SMALL, folder, arguments));
  }

  private Api connect(ServiceProcess process) throws IOException {
    all.put(process, lifecycle.add(new Api(process.ready().grpc)));
    return all.get(process);
  }

  void assertHealthy() throws StatusException {
    for (Api each : all.values()) {
      assertThat(
              HealthGrpc.newBlockingV2Stub(each.channel)
                  .check(HealthCheckRequest.getDefaultInstance())
                  .getStatus())
          .isEqualTo(ServingStatus.SERVING);
    }
  }

  /** Waits until no process holds anything for a call, and checks that none has failed inside. */
  void assertRecovers() throws Exception {
    for (ServiceProcess process : all.keySet()) {
      assertThat(process.log()).doesNotContain("OutOfMemory", "OutOfDirectMemory", "unexpectedly");
      Checks.eventually(() -> Checks.assertNothingHeld(process.http));
    }
    assertHealthy();
  }

  int limit(String name) throws IOException, InterruptedException {
    return (int) Checks.metric(router.http, "akin_limit_max{limit=\"" + name + "\",}");
  }

  @Override
  public void close() {
    lifecycle.close();
  }
}
