package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Limits;
import akin.common.QueryRecords;
import akin.engine.distance.Distance;
import akin.engine.search.Details;
import akin.engine.store.Feature;
import akin.engine.store.QuerySpec;
import akin.internal.v1.TermRecord;
import akin.v1.Locator;
import akin.v1.Query;
import akin.v1.Term;
import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * One feature that a query compares, and how.
 *
 * @param given the query's term for it, or one without options
 * @param examples the parts to measure from; none until the query's example is known
 * @param lead the seconds by which a match lies after the place where the example begins
 */
record Aspect(
    int position,
    Feature feature,
    Term given,
    double weight,
    double scale,
    List<ByteString> examples,
    double lead) {
  /** Returns the features that a query names with a weight above 0; none if it names none. */
  static List<Aspect> named(KnownCollection collection, Query query) {
    if (query.getTermsCount() == 0) {
      return query.getFeature().isEmpty() && collection.features().size() > 1
          ? List.of()
          : List.of(alone(collection, collection.position(query.getFeature())));
    }
    if (!query.getFeature().isEmpty()) {
      throw invalid("give a feature or terms, not both");
    }
    Set<Integer> seen = new HashSet<>();
    List<Aspect> aspects = new ArrayList<>();
    for (Term term : query.getTermsList()) {
      Aspect aspect = weighted(collection, collection.position(term.getFeature()), term);
      if (!seen.add(aspect.position)) {
        throw invalid("feature \"%s\" has two terms", aspect.feature.name());
      }
      if (aspect.weight > 0) {
        aspects.add(aspect);
      }
    }
    if (aspects.isEmpty()) {
      throw invalid("all weights are 0; give at least one feature some");
    }
    return aspects;
  }

  /** Tells whether a query's distances are more than those from one value in one feature. */
  static boolean isSum(List<Aspect> aspects) {
    Aspect first = aspects.getFirst();
    return aspects.size() > 1 || first.examples.size() > 1 || first.factor() != 1;
  }

  /** Its distance is the query's, so it has no scale. */
  static Aspect alone(KnownCollection collection, int position) {
    return new Aspect(
        position, collection.feature(position), Term.getDefaultInstance(), 1, 1, List.of(), 0);
  }

  static Aspect weighted(KnownCollection collection, int position, Term term) {
    Feature feature = collection.feature(position);
    double weight = term.hasWeight() ? term.getWeight() : 1;
    if (!(weight >= 0 && Double.isFinite(weight))) {
      throw invalid(
          "the weight of feature \"%s\" is %s, but must be a finite number that is not negative",
          feature.name(), weight);
    }
    double scale = collection.features().get(position).getScale();
    return new Aspect(position, feature, term, weight, scale == 0 ? 1 : scale, List.of(), 0);
  }

  /** Measures from a sample's parts of the feature at a position. */
  Aspect from(Sample sample, int feature) {
    return new Aspect(
            position,
            this.feature,
            sample.measure(feature, given),
            weight,
            scale,
            examples,
            sample.lead(feature))
        .from(sample.label(), sample.values(feature));
  }

  /** Measures from some parts, which errors call by a label. */
  Aspect from(String label, List<ByteString> parts) {
    if (parts.size() > Limits.QUERY_PARTS) {
      throw invalid(
          "%s has %d parts of feature \"%s\"; the limit for an example is %d",
          label, parts.size(), feature.name(), Limits.QUERY_PARTS);
    }
    return new Aspect(position, feature, given, weight, scale, parts, lead);
  }

  Aspect withWeight(double other) {
    return new Aspect(position, feature, given, other, scale, examples, lead);
  }

  /** Returns the place of a match. */
  Optional<Locator> locate(Details.Match match) {
    return Parts.locator(match.locator())
        .map(
            place ->
                lead > 0 && place.hasSeconds()
                    ? place.toBuilder().setSeconds(Math.max(0, place.getSeconds() - lead)).build()
                    : place);
  }

  double factor() {
    return weight / scale;
  }

  /** Returns the query's own distance for the feature, or else the feature's. */
  Distance distance() {
    try {
      return Objects.requireNonNullElse(
          QueryRecords.ownDistance(toRecord(), feature), feature.distance());
    } catch (IllegalArgumentException e) {
      throw invalid("feature \"%s\": %s", feature.name(), e.getMessage());
    }
  }

  TermRecord toRecord() {
    if (factor() < QuerySpec.LEAST_FACTOR || factor() > QuerySpec.GREATEST_FACTOR) {
      throw invalid(
          "the weight of feature \"%s\" over its scale is %s, but must be from 1e-30 to 1e30",
          feature.name(), factor());
    }
    return TermRecord.newBuilder()
        .setFeature(position)
        .addAllExamples(examples)
        .setFactor(factor())
        .addAllCoordinateWeights(given.getCoordinateWeightsList())
        .addAllMatrix(given.getMatrixList())
        .build();
  }
}
