package akin.cli;

import akin.cli.output.Json;
import akin.cli.output.Text;
import akin.v1.JoinRequest;
import akin.v1.JoinResponse;
import akin.v1.JoinSide;
import akin.v1.Pair;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "join",
    sortOptions = false,
    description =
        "Prints every pair of items within a radius: two ids and a distance, between tabs.")
final class JoinCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "LEFT", description = "A collection.")
  String left;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "RIGHT",
      description = "Another. Without it, each pair within LEFT comes once.")
  @Nullable String right;

  @Option(
      names = "--radius",
      paramLabel = "R",
      required = true,
      description = "Only pairs at this distance or nearer.")
  double radius;

  @Mixin WhereOption where = new WhereOption();

  @Option(
      names = "--left-where",
      paramLabel = "EXPR",
      converter = WhereOption.NotBlank.class,
      description = "A filter for LEFT alone.")
  @Nullable String leftFilter;

  @Option(
      names = "--right-where",
      paramLabel = "EXPR",
      converter = WhereOption.NotBlank.class,
      description = "A filter for RIGHT alone.")
  @Nullable String rightFilter;

  @Option(
      names = "--feature",
      paramLabel = "NAME",
      description = "The feature to compare, if there are several.")
  String feature = "";

  @Option(
      names = "--right-feature",
      paramLabel = "NAME",
      description = "The feature of RIGHT, if it has another name.")
  @Nullable String rightFeature;

  @Option(names = "--json", description = "Prints one line of JSON for each pair.")
  boolean json;

  @Override
  void check(Usage usage) {
    boolean oneSided = leftFilter != null || rightFilter != null;
    usage.check(
        right != null || !(oneSided || rightFeature != null),
        "The options for one side need RIGHT, which may be the same collection");
    usage.check(
        !oneSided || where.filter.isEmpty(),
        "--where filters both sides; give it, or --left-where and --right-where");
  }

  @Override
  int run(Client client) throws StatusException, InterruptedException {
    JoinRequest.Builder request =
        JoinRequest.newBuilder().setLeft(side(left, feature, leftFilter)).setRadius(radius);
    if (right != null) {
      request.setRight(side(right, rightFeature != null ? rightFeature : feature, rightFilter));
    }
    BlockingClientCall<?, JoinResponse> call = client.searches().join(request.build());
    // Checking flushes each run, and ends a long join once a pipe has closed.
    for (JoinResponse run; !out().checkError() && (run = call.read()) != null; ) {
      run.getPairsList().forEach(pair -> out().println(json ? Json.of(pair) : line(pair)));
    }
    return 0;
  }

  private JoinSide side(String collection, String compared, @Nullable String ownFilter) {
    return JoinSide.newBuilder()
        .setCollection(collection)
        .setFeature(compared)
        .setFilter(ownFilter != null ? ownFilter : where.filter)
        .build();
  }

  private static String line(Pair pair) {
    return Text.printable(pair.getLeft())
        + "\t"
        + Text.printable(pair.getRight())
        + "\t"
        + pair.getDistance();
  }
}
