package akin.cli;

import akin.cli.output.Json;
import akin.cli.output.StatusTable;
import akin.v1.GetStatusRequest;
import akin.v1.GetStatusResponse;
import io.grpc.StatusException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "status",
    description = "Shows the nodes and shards, with their leaders, lag and sizes.")
final class StatusCommand extends ClientCommand {
  @Option(names = "--json", description = "Prints one line of JSON.")
  boolean json;

  @Override
  int run(Client client) throws StatusException {
    GetStatusResponse status = client.cluster().getStatus(GetStatusRequest.getDefaultInstance());
    if (json) {
      out().println(Json.of(status));
    } else {
      StatusTable.print(out(), status);
    }
    return 0;
  }
}
