package akin.cli.serve;

import akin.common.ServiceHost;
import akin.router.RouterModule;
import akin.router.cluster.Cluster;
import akin.router.cluster.Peer;
import com.google.common.net.HostAndPort;
import com.google.inject.Module;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "router", description = "Runs a router: the public API of a cluster.")
public final class RouterCommand extends ServiceCommand {
  @Option(
      names = "--index",
      paramLabel = "HOST:PORT",
      split = ",",
      required = true,
      description = "All index nodes, in any order.")
  List<HostAndPort> index;

  @Option(
      names = "--extractor",
      paramLabel = "HOST:PORT",
      description = "The extractor. Without one, the router takes vectors only.")
  @Nullable HostAndPort extractor;

  @Option(
      names = "--shards",
      paramLabel = "N",
      description = "The number of shards of a new cluster. Default: one for each index node.")
  int shards;

  RouterCommand() {
    super(7400);
  }

  @Override
  Module service(ServiceHost process) {
    List<Peer> nodes =
        index.stream()
            .map(address -> new Peer("index node " + address, process.connect(address)))
            .toList();
    return new RouterModule(
        new Cluster(nodes, shards),
        extractor == null ? null : new Peer("extractor " + extractor, process.connect(extractor)));
  }
}
