package akin.cli;

import akin.cli.output.Text;
import akin.v1.DeleteItemsRequest;
import io.grpc.StatusException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "delete", description = "Deletes items, by id or by filter.")
final class DeleteCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "NAME", description = "The collection.")
  String name;

  @Parameters(index = "1..*", paramLabel = "ID", description = "The items.")
  List<String> ids = new ArrayList<>();

  @Mixin WhereOption where = new WhereOption();

  @Override
  void check(Usage usage) {
    usage.check(ids.isEmpty() != where.filter.isEmpty(), "Give either ids or --where");
  }

  @Override
  int run(Client client) throws StatusException {
    long deleted =
        client
            .items()
            .deleteItems(
                DeleteItemsRequest.newBuilder()
                    .setCollection(name)
                    .addAllIds(ids)
                    .setFilter(where.filter)
                    .build())
            .getDeletedCount();
    long absent = Set.copyOf(ids).size() - deleted;
    out()
        .printf(
            "Deleted %s from %s%s.%n",
            Text.count(deleted, "item"),
            name,
            absent > 0 ? "; " + Text.count(absent, "id") + " matched none" : "");
    return 0;
  }
}
