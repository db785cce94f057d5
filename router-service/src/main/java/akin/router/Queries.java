package akin.router;

import static akin.common.Errors.invalid;

import akin.engine.distance.Distance;
import akin.engine.distance.Embeddable;
import akin.engine.value.Kind;
import akin.engine.value.Values;
import akin.internal.v1.QueryRecord;
import akin.router.cluster.RemoteQuery;
import akin.v1.Plan;
import akin.v1.Query;
import akin.v1.Term;
import com.google.common.collect.Lists;
import jakarta.inject.Inject;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Checks queries, and puts them in the form that the nodes take. */
final class Queries {
  /**
   * From this many nanoseconds for a true distance on, more round trips cost less than they save.
   */
  private static final double COSTLY = 1000;

  private final Examples examples;

  @Inject
  Queries(Examples examples) {
    this.examples = examples;
  }

  ResolvedQuery resolve(KnownCollection collection, Query query, Conditions conditions) {
    if (query.getPlan() == Plan.UNRECOGNIZED) {
      throw invalid("plan %d is unknown to this release", query.getPlanValue());
    }
    List<Aspect> named = Aspect.named(collection, query);
    Examples.Judged judged =
        examples.resolve(collection, query, Lists.transform(named, Aspect::position));
    List<Aspect> aspects = named.isEmpty() ? implied(collection, query, judged.good()) : named;
    aspects =
        query.hasFeedback()
            ? new RelevanceFeedback(collection, judged).apply(aspects)
            : from(judged.good().getFirst(), aspects);
    QueryRecord.Builder record =
        QueryRecord.newBuilder()
            .addAllTerms(Lists.transform(aspects, Aspect::toRecord))
            .setFilter(collection.checkedFilter(query.getFilter()))
            .addAllExcludedIds(judged.ids())
            .setGroupBy(collection.checkedAttribute(query.getGroupBy()))
            .setSubsequence(query.getSubsequence())
            .setPlan(query.getPlan());
    if (query.getSubsequence()) {
      checkSubsequence(aspects);
    }
    List<Distance> distances = aspects.stream().map(Aspect::distance).toList();
    conditions.applyTo(record, aspects, distances);
    boolean costly = !record.hasApproximation() && isCostly(aspects, distances);
    return new ResolvedQuery(
        new RemoteQuery(record.build(), costly),
        aspects,
        query.getTermsCount() > 0
            || (named.isEmpty() && (aspects.size() > 1 || query.hasValues())));
  }

  /** Values and cues were made for the query, so all their features count. */
  private static List<Aspect> implied(KnownCollection collection, Query query, List<Sample> good) {
    List<Integer> held =
        good.stream().flatMap(sample -> sample.features().stream()).distinct().sorted().toList();
    if (held.isEmpty()) {
      throw invalid("the example has no features");
    }
    List<Integer> positions = query.hasValues() || query.hasCue() ? held : collection.usual(held);
    if (positions.size() == 1 && !query.hasValues()) {
      return List.of(Aspect.alone(collection, positions.getFirst()));
    }
    return positions.stream()
        .map(
            position ->
                Aspect.weighted(
                    collection,
                    position,
                    Term.newBuilder()
                        .setWeight(
                            collection.weight(position) > 0 ? collection.weight(position) : 1)
                        .build()))
        .toList();
  }

  private static List<Aspect> from(Sample sample, List<Aspect> aspects) {
    List<Aspect> filled = new ArrayList<>();
    for (Aspect aspect : aspects) {
      filled.add(aspect.from(sample, aspect.position()));
      if (filled.getLast().examples().isEmpty()) {
        throw invalid("%s lacks feature \"%s\"", sample.label(), aspect.feature().name());
      }
    }
    return filled;
  }

  private static void checkSubsequence(List<Aspect> aspects) {
    Aspect first = aspects.getFirst();
    if (Aspect.isSum(aspects)) {
      throw invalid("a subsequence search takes one series of one feature, without a weight");
    }
    if (first.feature().kind() != Kind.SERIES) {
      throw invalid(
          "a subsequence search needs series, as under dtw, but feature \"%s\" is of kind %s",
          first.feature().name(), first.feature().kind().label());
    }
    if (first.feature().channels() > 1) {
      throw invalid(
          "a subsequence search needs series of one channel, but feature \"%s\" has %d",
          first.feature().name(), first.feature().channels());
    }
  }

  /** The filter index yields its rows in no order, so it gains nothing from small steps. */
  private static boolean isCostly(List<Aspect> aspects, List<Distance> distances) {
    for (int i = 0; i < aspects.size(); i++) {
      if (!(distances.get(i) instanceof Embeddable)) {
        byte[] example = aspects.get(i).examples().getFirst().toByteArray();
        if (distances.get(i).cost(Values.fixed(MemorySegment.ofArray(example), 1, example.length))
            >= COSTLY) {
          return true;
        }
      }
    }
    return false;
  }
}
