package akin.cli;

import akin.v1.DeleteCollectionRequest;
import io.grpc.StatusException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "drop", description = "Deletes a collection and all its items.")
final class DropCommand extends ClientCommand {
  @Parameters(paramLabel = "NAME", description = "The collection.")
  String name;

  @Override
  int run(Client client) throws StatusException {
    client
        .collections()
        .deleteCollection(DeleteCollectionRequest.newBuilder().setName(name).build());
    out().printf("Dropped %s.%n", name);
    return 0;
  }
}
