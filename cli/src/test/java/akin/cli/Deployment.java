package akin.cli;

import static akin.cli.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import akin.common.Lifecycle;
import akin.common.ListenSettings;
import akin.common.ServiceHost;
import akin.index.IndexModule;
import akin.router.RouterModule;
import akin.router.cluster.Cluster;
import akin.router.cluster.Peer;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.net.HostAndPort;
import io.grpc.ManagedChannel;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Index nodes that can stop and return, and routers that the command line can call. */
final class Deployment implements AutoCloseable {
  final List<HostAndPort> nodes = new ArrayList<>();
  final Router router;
  private final Path folder;
  private final Cluster.Layout layout;
  private final List<ServiceHost> hosts = new ArrayList<>();
  private final Lifecycle routers = new Lifecycle();

  record Router(Cluster cluster, HostAndPort address, Api api) {
    Run run(Object... words) {
      return Run.of(Stream.concat(Arrays.stream(words), Stream.of("--server", address)).toArray());
    }

    String akin(Object... words) {
      return Run.ok(run(words));
    }
  }

  /** Every node holds every shard. */
  Deployment(Path folder, int replicas, int shards) throws Exception {
    this.folder = folder;
    this.layout = new Cluster.Layout(shards, replicas);
    for (int node = 0; node < replicas; node++) {
      hosts.add(new ServiceHost());
      nodes.add(listen(node, 0));
    }
    router = addRouter();
    awaitHealthy();
  }

  private HostAndPort listen(int node, int port) throws IOException {
    return hosts
        .get(node)
        .listen(
            new IndexModule(folder.resolve("node" + node), ""),
            new ListenSettings(InetAddress.getLoopbackAddress(), port, 0, false))
        .grpc();
  }

  Router addRouter() throws IOException {
    return addRouter(routers.add(new ServiceHost())::connect);
  }

  Router addRouter(Function<HostAndPort, ManagedChannel> dialer) throws IOException {
    Cluster cluster =
        new Cluster(
            Lists.transform(nodes, HostAndPort::toString),
            address -> new Peer(address, dialer.apply(HostAndPort.fromString(address))),
            layout);
    HostAndPort address =
        routers
            .add(new ServiceHost())
            .listen(new RouterModule(cluster, null), Checks.ANY_PORTS)
            .grpc();
    return new Router(cluster, address, routers.add(new Api(address)));
  }

  void stop(int node) {
    hosts.get(node).close();
  }

  void start(int node) throws IOException {
    hosts.set(node, new ServiceHost());
    listen(node, nodes.get(node).getPort());
  }

  void awaitHealthy() throws Exception {
    eventually(() -> assertThat(router.akin("status")).doesNotContain("down", "behind", "damaged"));
  }

  /** Returns a node's files whose names end so. */
  List<Path> files(int node, String ending) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path group : MoreFiles.listFiles(folder.resolve("node" + node).resolve("groups"))) {
      if (Files.isDirectory(group.resolve("sm"))) {
        files.addAll(MoreFiles.listFiles(group.resolve("sm")));
      }
    }
    return files.stream().filter(file -> file.toString().endsWith(ending)).toList();
  }

  /** Changes a byte in place, as a failing disk would. */
  static void flipByte(Path file) throws IOException {
    try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
      bytes.seek(bytes.length() / 2);
      int old = bytes.read();
      bytes.seek(bytes.length() / 2);
      bytes.write(old ^ 1);
    }
  }

  @Override
  public void close() {
    routers.close();
    hosts.forEach(ServiceHost::close);
  }
}
