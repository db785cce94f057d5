package akin.cli;

import akin.cli.output.SchemaText;
import akin.cli.output.Text;
import akin.common.Limits;
import akin.v1.CollectionSchema;
import akin.v1.GetCollectionResponse;
import akin.v1.Item;
import akin.v1.ListCollectionsRequest;
import akin.v1.ListItemsRequest;
import akin.v1.ListItemsResponse;
import com.google.protobuf.util.JsonFormat;
import io.grpc.StatusException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "Lists the collections, or the ids in one.")
final class ListCommand extends ClientCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "NAME",
      description = "The collection whose ids to list.")
  @Nullable String name;

  @Mixin WhereOption where = new WhereOption();

  @Option(names = "--json", description = "Prints one line of JSON for each.")
  boolean json;

  private final JsonFormat.Printer printer = JsonFormat.printer().omittingInsignificantWhitespace();

  @Override
  void check(Usage usage) {
    usage.check(name != null || where.filter.isEmpty(), "--where needs the NAME of a collection");
  }

  @Override
  int run(Client client) throws IOException, StatusException, InterruptedException {
    if (name == null) {
      return listCollections(client);
    }
    ListItemsRequest.Builder request =
        ListItemsRequest.newBuilder()
            .setCollection(name)
            .setIdsOnly(true)
            .setFilter(where.filter)
            .setPageSize(Limits.ITEMS_PER_REQUEST);
    do {
      ListItemsResponse page = client.items().listItems(request.build());
      for (Item item : page.getItemsList()) {
        out().println(json ? printer.print(item) : Text.printable(item.getId()));
      }
      request.setPageToken(page.getNextPageToken());
    } while (!request.getPageToken().isEmpty() && !out().checkError());
    return 0;
  }

  /** A collection that cannot be counted is named, and does not hide the others. */
  private int listCollections(Client client)
      throws IOException, StatusException, InterruptedException {
    List<String> names = new ArrayList<>();
    Client.drain(
        client.collections().listCollections(ListCollectionsRequest.getDefaultInstance()),
        next -> names.add(next.getCollection().getName()));
    if (names.isEmpty()) {
      err().println("There are no collections. Make one with \"akin add\" or \"akin import\".");
    }
    String row = "%-" + names.stream().mapToInt(String::length).max().orElse(1) + "s  %17s  %s%n";
    int status = 0;
    for (String each : names) {
      try {
        GetCollectionResponse found = client.describe(each);
        if (json) {
          out().println(printer.alwaysPrintFieldsWithNoPresence().print(found));
        } else {
          CollectionSchema schema = found.getCollection().getSchema();
          out()
              .printf(
                  row,
                  each,
                  Text.count(found.getStats().getItemCount(), "item"),
                  SchemaText.features(schema));
          if (schema.getAttributesCount() > 0) {
            out().printf(row, "", "", "attributes: " + SchemaText.attributes(schema));
          }
        }
      } catch (StatusException e) {
        err().println("akin: " + each + ": " + Text.printable(Text.describe(e)));
        status = 1;
      }
    }
    return status;
  }
}
