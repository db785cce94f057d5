package akin.cli;

import akin.cli.output.Text;
import akin.v1.AddNodeRequest;
import akin.v1.DrainNodeRequest;
import akin.v1.RebalanceRequest;
import com.google.common.net.HostAndPort;
import io.grpc.StatusException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "node",
    description = "Moves replicas between index nodes, while the cluster serves.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {NodeCommand.Add.class, NodeCommand.Drain.class, NodeCommand.Rebalance.class})
final class NodeCommand {
  @Command(name = "add", description = "Takes in a running index node, and gives it its share.")
  static final class Add extends ClientCommand {
    @Parameters(paramLabel = "HOST:PORT", description = "The node, as routers reach it.")
    HostAndPort address;

    @Override
    int run(Client client) throws StatusException {
      client.cluster().addNode(AddNodeRequest.newBuilder().setAddress(address.toString()).build());
      out().printf("Added %s. All replicas are in place.%n", address);
      return 0;
    }
  }

  @Command(name = "drain", description = "Moves a node's replicas to the others, and forgets it.")
  static final class Drain extends ClientCommand {
    @Parameters(paramLabel = "NODE", description = "Its id or address, as status shows them.")
    String node;

    @Override
    int run(Client client) throws StatusException {
      client.cluster().drainNode(DrainNodeRequest.newBuilder().setNode(node).build());
      out().printf("Drained %s. It may be turned off.%n", Text.printable(node));
      return 0;
    }
  }

  @Command(
      name = "rebalance",
      description = "Evens out the replicas, and waits until they are in place.")
  static final class Rebalance extends ClientCommand {
    @Option(
        names = "--replicas",
        paramLabel = "N",
        description = "Changes the copies of each shard to 1, 3 or 5.")
    int replicas;

    @Override
    int run(Client client) throws StatusException {
      client.cluster().rebalance(RebalanceRequest.newBuilder().setReplicas(replicas).build());
      out().println("All replicas are in place.");
      return 0;
    }
  }
}
