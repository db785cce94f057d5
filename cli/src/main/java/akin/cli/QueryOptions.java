package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.files.MatrixFile;
import akin.cli.files.Numbers;
import akin.engine.store.SearchPlan;
import akin.v1.Plan;
import akin.v1.Query;
import akin.v1.Term;
import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how to measure, and which items count: all of a query but its example. */
final class QueryOptions {
  @Mixin WhereOption where = new WhereOption();

  @Option(
      names = "--feature",
      paramLabel = "NAME",
      description =
          "The feature to compare, if there are several. With --weights, the one that --matrix or --coordinate-weights is for.")
  String feature = "";

  @Option(
      names = "--weights",
      paramLabel = "a=1,b=2",
      description = "Ranks by a weighted sum of these features' distances.")
  List<String> weights = new ArrayList<>();

  @Option(
      names = "--coordinate-weights",
      paramLabel = "1,2,3",
      description = "Measures an l2 or quadratic feature by L2 with a weight for each dimension.")
  @Nullable String coordinateWeights;

  @Option(
      names = "--matrix",
      paramLabel = "FILE",
      description = "Measures an l2 or quadratic feature by this quadratic form: .npy or text.")
  @Nullable Path matrix;

  @Option(
      names = "--group-by",
      paramLabel = "ATTRIBUTE",
      description = "Only the nearest of the items that share a value of this attribute.")
  String groupBy = "";

  @Option(
      names = "--subsequence",
      description =
          "Finds stretches like the example within the stored series, with their offsets.")
  boolean subsequence;

  @Option(
      names = "--plan",
      paramLabel = "PLAN",
      description = "scan, tree or filter, in place of Akin's choice; or lsh, which approximates.")
  @Nullable SearchPlan plan;

  /** Returns a query that lacks only its example. */
  Query template() throws IOException {
    Query.Builder query =
        Query.newBuilder()
            .setFilter(where.filter)
            .setGroupBy(groupBy)
            .setSubsequence(subsequence)
            .setPlan(plan == null ? Plan.PLAN_UNSPECIFIED : Plan.valueOf("PLAN_" + plan));
    weights.stream()
        .flatMap(Splitter.on(',').trimResults()::splitToStream)
        .forEach(weight -> query.addTerms(term(weight)));
    if (coordinateWeights == null && matrix == null) {
      checkArgument(
          weights.isEmpty() || feature.isEmpty(), "give --feature or --weights, not both");
      return query.setFeature(feature).build();
    }
    Term.Builder term =
        weights.isEmpty() ? query.addTermsBuilder().setFeature(feature) : own(query);
    if (coordinateWeights != null) {
      term.addAllCoordinateWeights(
          Doubles.asList(Numbers.list(coordinateWeights, "--coordinate-weights")));
    }
    if (matrix != null) {
      term.addAllMatrix(MatrixFile.read(matrix));
    }
    return query.build();
  }

  private static Term term(String weight) {
    List<String> sides = Splitter.on('=').trimResults().splitToList(weight);
    Double value = sides.size() == 2 ? Doubles.tryParse(sides.getLast()) : null;
    checkArgument(
        value != null,
        "--weights has \"%s\" where a feature and its weight should be; write it as color=1,shape=2.5",
        weight);
    return Term.newBuilder().setFeature(sides.getFirst()).setWeight(value).build();
  }

  /** Returns the term of a sum that is measured in its own way. */
  private Term.Builder own(Query.Builder query) {
    return query.getTermsBuilderList().stream()
        .filter(
            term ->
                feature.isEmpty() ? query.getTermsCount() == 1 : term.getFeature().equals(feature))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "say with --feature which of the --weights takes --matrix or --coordinate-weights"));
  }
}
