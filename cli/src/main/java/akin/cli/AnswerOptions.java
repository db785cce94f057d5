package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.output.Answers;
import akin.cli.output.JsonAnswers;
import akin.cli.output.TableAnswers;
import akin.v1.BatchSearchRequest;
import akin.v1.Leniency;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how much of an answer is wanted, how exactly, and in which form. */
final class AnswerOptions {
  @Option(
      names = "-k",
      paramLabel = "N",
      description = "The most hits for a query. Default: 10, or all within --radius.")
  @Nullable Long k;

  @Option(
      names = "--radius",
      paramLabel = "R",
      description = "Only hits at this distance or nearer. Negative only under dot.")
  @Nullable Double radius;

  @Option(names = "--count", description = "Prints only how many hits lie within --radius.")
  boolean count;

  @Option(names = "--paged", description = "Ends a table with the token of its next page.")
  boolean paged;

  @Option(
      names = "--page",
      paramLabel = "TOKEN",
      description = "Continues the same query after the page that gave this token.")
  String page = "";

  @Option(
      names = "--epsilon",
      paramLabel = "E",
      description =
          "Approximates: each hit is at most 1 + E times as far as the true one of its rank.")
  @Nullable Double epsilon;

  @Option(
      names = "--recall",
      paramLabel = "R",
      description = "Approximates: aims to find this share of the true hits, such as 0.95.")
  @Nullable Double recall;

  @Option(names = "--stale", description = "Accepts an answer that may lack the latest writes.")
  boolean stale;

  @Option(names = "--partial", description = "Accepts an answer without the shards that are down.")
  boolean partial;

  @Option(names = "--explain", description = "Also shows what each shard did.")
  boolean explain;

  @Option(names = "--json", description = "Prints one line of JSON for each query.")
  boolean json;

  void check(Usage usage) {
    boolean approximate = epsilon != null || recall != null;
    usage.check(epsilon == null || recall == null, "Give --epsilon or --recall, not both");
    usage.check(!approximate || !isPaged(), "An approximate answer has no pages");
    usage.check(!count || radius != null, "--count needs --radius");
    usage.check(
        !count || !(k != null || approximate || isPaged() || explain || stale || partial),
        "--count takes none of -k, --epsilon, --recall, --page, --paged, --stale, --partial and --explain");
    checkArgument(k == null || k >= 1, "-k must be at least 1");
  }

  /** Returns a request that lacks only its queries. */
  BatchSearchRequest request(String collection) {
    BatchSearchRequest.Builder request =
        BatchSearchRequest.newBuilder()
            .setCollection(collection)
            .setK(k == null ? 0 : k)
            .setLeniency(Leniency.newBuilder().setStale(stale).setPartial(partial))
            .setExplain(explain);
    if (radius != null) {
      request.setRadius(radius);
    }
    if (epsilon != null) {
      request.getApproximationBuilder().setEpsilon(epsilon);
    } else if (recall != null) {
      request.getApproximationBuilder().setRecall(recall);
    }
    return request.build();
  }

  /** A table shows shares if the user has chosen weights, or asks for an explanation. */
  Answers printer(PrintWriter out, boolean weighted) {
    return json ? new JsonAnswers(out) : new TableAnswers(out, isPaged(), weighted || explain);
  }

  private boolean isPaged() {
    return paged || !page.isEmpty();
  }
}
