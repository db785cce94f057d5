package akin.cli;

import akin.v1.GetItemRequest;
import akin.v1.Item;
import com.google.protobuf.util.JsonFormat;
import io.grpc.StatusException;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "get", description = "Prints items, each as a line of JSON.")
final class GetCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "NAME", description = "The collection.")
  String name;

  @Parameters(index = "1..*", arity = "1..*", paramLabel = "ID", description = "The items.")
  List<String> ids;

  @Option(names = "--json", description = "Changes nothing: the output is always JSON.")
  boolean json;

  @Override
  int run(Client client) throws IOException, StatusException {
    for (String id : ids) {
      Item item =
          client
              .items()
              .getItem(GetItemRequest.newBuilder().setCollection(name).setId(id).build())
              .getItem();
      out()
          .println(
              JsonFormat.printer().omittingInsignificantWhitespace().sortingMapKeys().print(item));
    }
    return 0;
  }
}
