package akin.cli;

import akin.cli.output.SchemaText;
import akin.cli.output.Text;
import akin.common.Limits;
import akin.v1.CollectionSchema;
import akin.v1.CollectionStats;
import akin.v1.Item;
import akin.v1.ListCollectionsRequest;
import akin.v1.ListCollectionsResponse;
import akin.v1.ListItemsRequest;
import akin.v1.ListItemsResponse;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.protobuf.util.JsonFormat;
import io.grpc.StatusException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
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
    Map<String, ListCollectionsResponse> listed = new LinkedHashMap<>();
    Client.drain(
        client.collections().listCollections(ListCollectionsRequest.getDefaultInstance()),
        next -> listed.put(next.getCollection().getName(), next));
    Set<String> names = listed.keySet();
    if (names.isEmpty()) {
      err().println("There are no collections. Make one with \"akin add\" or \"akin import\".");
    }
    String row = "%-" + names.stream().mapToInt(String::length).max().orElse(1) + "s  %17s  %s%n";
    int status = 0;
    for (ListCollectionsResponse collection : listed.values()) {
      String each = collection.getCollection().getName();
      try {
        CollectionStats stats = collection.getRestoring() ? null : client.describe(each).getStats();
        if (json) {
          out().println(json(collection, stats));
        } else {
          CollectionSchema schema = collection.getCollection().getSchema();
          out()
              .printf(
                  row,
                  each,
                  stats == null ? "partly restored" : Text.count(stats.getItemCount(), "item"),
                  SchemaText.features(schema));
          if (schema.getAttributesCount() > 0) {
            out().printf(row, "", "", "attributes: " + SchemaText.attributes(schema));
          }
          if (collection.getAliasesCount() > 0) {
            out().printf(row, "", "", "aliases: " + String.join(", ", collection.getAliasesList()));
          }
        }
      } catch (StatusException e) {
        err().println("akin: " + each + ": " + Text.printable(Text.describe(e)));
        status = 1;
      }
    }
    return status;
  }

  private JsonObject json(ListCollectionsResponse collection, @Nullable CollectionStats stats)
      throws IOException {
    JsonFormat.Printer full = printer.alwaysPrintFieldsWithNoPresence();
    JsonObject object = JsonParser.parseString(full.print(collection)).getAsJsonObject();
    if (stats != null) {
      object.add("stats", JsonParser.parseString(full.print(stats)));
    }
    return object;
  }
}
