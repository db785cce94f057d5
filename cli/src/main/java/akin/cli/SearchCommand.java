package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.files.MediaFiles;
import akin.cli.files.NpyFile;
import akin.common.Chunks;
import akin.common.Errors;
import akin.common.Wire;
import akin.engine.store.SearchPlan;
import akin.v1.BatchSearchRequest;
import akin.v1.Plan;
import akin.v1.Query;
import akin.v1.Vector;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterators;
import com.google.common.primitives.Booleans;
import com.google.common.primitives.Doubles;
import io.grpc.StatusException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "search", description = "Finds the items nearest to an example.")
final class SearchCommand extends ClientCommand {
  /** How the router names the query at fault, counting within one request. */
  private static final Pattern QUERY_NUMBER = Pattern.compile("^query (\\d+): ");

  private static final int QUERIES_PER_REQUEST = 1024;

  @Parameters(index = "0", paramLabel = "NAME", description = "The collection.")
  String name;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILE",
      description = "A picture as the example.")
  @Nullable Path media;

  @Option(
      names = "--id",
      paramLabel = "ID",
      description = "A stored item as the example, itself left out. Repeat it for more queries.")
  List<String> ids = new ArrayList<>();

  @Option(names = "--vector", paramLabel = "1,2,3", description = "A vector as the example.")
  @Nullable String vector;

  @Option(
      names = "--queries",
      paramLabel = "FILE",
      description = "A .npy file with a query in each row.")
  @Nullable Path queries;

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

  @Option(
      names = "--feature",
      paramLabel = "NAME",
      description = "The feature to compare, if there are several.")
  String feature = "";

  @Option(
      names = "--plan",
      paramLabel = "PLAN",
      description = "scan, tree or filter, in place of Akin's choice; or lsh, which approximates.")
  @Nullable SearchPlan plan;

  @Option(names = "--json", description = "Prints one line of JSON for each query.")
  boolean json;

  @Override
  int run(Client client) throws IOException, StatusException, InterruptedException {
    if (Booleans.countTrue(media != null, !ids.isEmpty(), vector != null, queries != null) != 1) {
      throw new CommandLine.ParameterException(
          spec.commandLine(), "Give exactly one of FILE, --id, --vector and --queries");
    }
    if (epsilon != null && recall != null) {
      throw new CommandLine.ParameterException(
          spec.commandLine(), "Give --epsilon or --recall, not both");
    }
    checkArgument(k == null || k >= 1, "-k must be at least 1");
    if (queries != null) {
      NpyFile rows = new NpyFile(queries);
      search(
          client,
          Iterators.transform(rows.iterator(), row -> query().setVector(Wire.vector(row)).build()),
          rows.rows());
    } else if (media != null) {
      search(client, List.of(query().setMedia(MediaFiles.read(media)).build()).iterator(), 1);
    } else if (vector != null) {
      search(client, List.of(query().setVector(parse(vector)).build()).iterator(), 1);
    } else {
      search(client, ids.stream().map(id -> query().setItemId(id).build()).iterator(), ids.size());
    }
    return 0;
  }

  private Query.Builder query() {
    return Query.newBuilder()
        .setFeature(feature)
        .setPlan(plan == null ? Plan.PLAN_UNSPECIFIED : Plan.valueOf("PLAN_" + plan));
  }

  /** Takes numbers between commas or, if there is no comma, between spaces; in brackets or not. */
  private static Vector parse(String text) {
    String numbers = CharMatcher.anyOf("[]() \t\r\n").trimFrom(text);
    Vector.Builder vector = Vector.newBuilder();
    for (String number :
        Splitter.onPattern(numbers.contains(",") ? "," : "\\s+").trimResults().split(numbers)) {
      Double value = Doubles.tryParse(number);
      checkArgument(
          value != null,
          "--vector has \"%s\" where a number should be; write it as 1,2.5,-3",
          number);
      vector.addValues(value.floatValue());
    }
    return vector.build();
  }

  @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again without a terminal.
  private void search(Client client, Iterator<Query> all, long count)
      throws StatusException, InterruptedException {
    BatchSearchRequest.Builder request =
        BatchSearchRequest.newBuilder().setCollection(name).setK(k == null ? 0 : k);
    if (radius != null) {
      request.setRadius(radius);
    }
    if (epsilon != null) {
      request.getApproximationBuilder().setEpsilon(epsilon);
    } else if (recall != null) {
      request.getApproximationBuilder().setRecall(recall);
    }
    Answers answers = new Answers(out(), json);
    // On one terminal, the answers would tear a bar apart, and show the progress themselves.
    try (Progress progress =
        new Progress(err(), "Searching", System.console() == null ? count : 0)) {
      for (long done = 0; all.hasNext(); done += request.getQueriesCount()) {
        long first = done;
        request.clearQueries().addAllQueries(Chunks.take(all, QUERIES_PER_REQUEST));
        try {
          Client.drain(
              client.searches().batchSearch(request.build()),
              run ->
                  answers.print(run, count == 1 ? "" : label(first + run.getQueryIndex()) + ":"));
        } catch (StatusException e) {
          String problem =
              QUERY_NUMBER
                  .matcher(Errors.describe(e.getStatus()))
                  .replaceFirst(
                      match ->
                          Matcher.quoteReplacement(
                              culprit(first + Long.parseLong(match.group(1)))));
          throw e.getStatus().withDescription(problem).asException();
        }
        progress.advance(request.getQueriesCount());
      }
    }
  }

  /** Errors name an id themselves, and there is only one --vector. */
  private String culprit(long query) {
    return media != null ? media + ": " : queries != null ? label(query) + ": " : "";
  }

  private String label(long query) {
    return ids.isEmpty() ? "row " + query : ids.get((int) query);
  }
}
