package akin.cli.serve;

import akin.common.ServiceHost;
import akin.common.security.Security;
import akin.common.security.Watcher;
import akin.router.RouterModule;
import akin.router.cluster.Cluster;
import akin.router.cluster.Peer;
import com.google.common.collect.Lists;
import com.google.common.net.HostAndPort;
import com.google.inject.Module;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "router", description = "Runs a router: the public API of a cluster.")
public final class RouterCommand extends ServiceCommand {
  @Mixin KeysOption keys = new KeysOption();

  @Option(
      names = "--index",
      paramLabel = "HOST:PORT",
      split = ",",
      required = true,
      description = "Index nodes, in any order; for a new cluster, all of them.")
  List<HostAndPort> index;

  @Option(
      names = "--extractor",
      paramLabel = "HOST:PORT",
      description =
          "The extractors: all addresses of this name. Without one, the router takes vectors only.")
  @Nullable HostAndPort extractor;

  @Option(
      names = "--shards",
      paramLabel = "N",
      description = "The number of shards of a new cluster. Default: one for each index node.")
  int shards;

  @Option(
      names = "--replicas",
      paramLabel = "N",
      description =
          "The copies of each shard of a new cluster: 1, 3 or 5. Default: 3, or 1 with under 3 nodes.")
  int replicas;

  RouterCommand() {
    super(7400);
  }

  @Override
  Security security(Watcher watcher) throws IOException {
    tls.requireCa();
    return tls.external(keys, watcher);
  }

  @Override
  Module service(ServiceHost process) {
    return new RouterModule(
        new Cluster(
            Lists.transform(index, HostAndPort::toString),
            address ->
                new Peer("index node " + address, process.connect(HostAndPort.fromString(address))),
            new Cluster.Layout(shards, replicas)),
        extractor == null
            ? null
            : new Peer("extractor " + extractor, process.connectToAll(extractor)));
  }
}
