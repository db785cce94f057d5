package akin.cli;

import akin.cli.files.Attributes;
import akin.cli.output.Json;
import akin.v1.UpdateAttributesRequest;
import com.google.gson.JsonObject;
import io.grpc.StatusException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "update",
    description = "Changes an item's attributes, and prints all that it then has as JSON.")
final class UpdateCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "NAME", description = "The collection.")
  String name;

  @Parameters(index = "1", paramLabel = "ID", description = "The item.")
  String id;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description =
          "Sets an attribute. 7 is an integer, 7.5 a number, true a flag and [a,b] keywords. All else is text, as is \"7\" in double quotes.")
  Map<String, String> set = new LinkedHashMap<>();

  @Option(names = "--unset", paramLabel = "KEY", description = "Removes an attribute.")
  List<String> unset = new ArrayList<>();

  @Override
  void check(Usage usage) {
    usage.check(!set.isEmpty() || !unset.isEmpty(), "Give --set or --unset");
  }

  @Override
  int run(Client client) throws StatusException {
    UpdateAttributesRequest.Builder request =
        UpdateAttributesRequest.newBuilder().setCollection(name).setId(id).addAllRemove(unset);
    set.forEach((key, value) -> request.putSet(key, Attributes.parse(value)));
    JsonObject now = new JsonObject();
    new TreeMap<>(client.items().updateAttributes(request.build()).getAttributesMap())
        .forEach((key, value) -> now.add(key, Json.plain(value)));
    out().println(now);
    return 0;
  }
}
