package akin.cli;

import akin.cli.output.Text;
import akin.v1.CheckProblem;
import akin.v1.CheckRequest;
import akin.v1.CheckResponse;
import akin.v1.CheckSummary;
import io.grpc.StatusException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description =
        "Verifies every replica's checksums, and samples its answers against brute force.")
final class CheckCommand extends ClientCommand {
  @Parameters(paramLabel = "NAME", description = "The collections. Default: all, and the catalog.")
  List<String> names = List.of();

  @Option(
      names = "--samples",
      paramLabel = "N",
      description = "The queries for each feature in each replica, from 0 to 100. Default: 4.")
  @Nullable Integer samples;

  private int problems;

  @Override
  int run(Client client) throws StatusException, InterruptedException {
    CheckRequest.Builder request = CheckRequest.newBuilder().addAllCollections(names);
    if (samples != null) {
      request.setSamples(samples);
    }
    Client.drain(client.backups().check(request.build()), this::print);
    out()
        .println(
            problems == 0 ? "Nothing is wrong." : "Found " + Text.count(problems, "problem") + ".");
    return problems == 0 ? 0 : 1;
  }

  private void print(CheckResponse finding) {
    problems += finding.hasProblem() ? 1 : 0;
    out()
        .println(
            (finding.hasShard() ? "shard " + finding.getShard() : "catalog")
                + Text.printable(
                    finding.hasProblem()
                        ? words(finding.getProblem())
                        : words(finding.getSummary())));
    out().flush();
  }

  private static String words(CheckProblem problem) {
    // The node of "akin serve" has no address.
    String nodes = String.join(", ", problem.getNodesList());
    return (nodes.isEmpty() ? "" : " on " + nodes)
        + (problem.getCollection().isEmpty() ? "" : ", collection " + problem.getCollection())
        + ": "
        + problem.getDescription();
  }

  private static String words(CheckSummary summary) {
    return ": read "
        + Text.count(summary.getReplicas(), "replica")
        + (summary.getQueries() > 0
            ? ", compared " + Text.count(summary.getQueries(), "answer") + " with brute force"
            : "")
        + (summary.getUncompared() > 0
            ? "; writes kept the replicas of "
                + Text.count(summary.getUncompared(), "collection")
                + " from being compared"
            : "");
  }
}
