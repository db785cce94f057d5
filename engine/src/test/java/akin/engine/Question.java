package akin.engine;

import akin.engine.distance.Distance;
import akin.engine.distance.Probe;
import akin.engine.search.Details;
import akin.engine.search.Neighbor;
import akin.engine.store.QuerySpec;
import akin.engine.store.Schema;
import akin.engine.store.SearchPlan;
import akin.engine.store.StoredItem;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import com.google.common.collect.Lists;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A query, with what it takes to ask it through the public API and to answer it by brute force.
 *
 * @param cel the filter as users write it, or empty
 * @param passes the filter, in plain Java
 * @param options for each term, its coordinate weights or its matrix, or nothing
 */
public record Question(
    QuerySpec spec, String cel, Predicate<Map<String, Object>> passes, List<double[]> options) {
  public QuerySpec under(SearchPlan plan) {
    return new QuerySpec(
        spec.terms(),
        spec.filter(),
        spec.excluded(),
        spec.groupBy(),
        spec.subsequence(),
        plan,
        spec.tolerance(),
        spec.explain());
  }

  /** Returns every hit among some items, in order. */
  public List<Neighbor> bruteForce(Schema schema, Collection<StoredItem> items) {
    List<List<Probe>> probes = new ArrayList<>();
    for (QuerySpec.Term term : spec.terms()) {
      Distance distance =
          term.distance() != null
              ? term.distance()
              : schema.features().get(term.feature()).distance();
      probes.add(term.examples().stream().map(distance::from).toList());
    }
    Set<Object> groups = new HashSet<>();
    return items.stream()
        .filter(
            item -> passes.test(item.attributes().asMap()) && !spec.excluded().contains(item.id()))
        .flatMap(
            item ->
                spec.subsequence()
                    ? stretches(item, probes.getFirst().getFirst())
                    : whole(schema, item, probes))
        .sorted()
        .filter(hit -> hit.details().group() == null || groups.add(hit.details().group()))
        .toList();
  }

  private Neighbor hit(StoredItem item, double distance, Details details) {
    Object group = spec.groupBy() == null ? null : item.attributes().get(spec.groupBy());
    return new Neighbor(distance, item.id(), details.in(group));
  }

  private static List<StoredItem.Part> parts(StoredItem item, int feature) {
    return item.parts().stream().filter(part -> part.feature() == feature).toList();
  }

  private Stream<Neighbor> whole(Schema schema, StoredItem item, List<List<Probe>> probes) {
    List<Details.Match> matches = new ArrayList<>();
    double total = 0;
    for (QuerySpec.Term term : spec.terms()) {
      List<StoredItem.Part> parts = parts(item, term.feature());
      if (parts.isEmpty()) {
        return Stream.of();
      }
      Kind kind = schema.features().get(term.feature()).kind();
      matches.add(match(probes.get(matches.size()), parts, kind));
      total += term.factor() * matches.getLast().distance();
    }
    QuerySpec.Term first = spec.terms().getFirst();
    boolean plain = matches.size() == 1 && first.examples().size() == 1 && first.factor() == 1;
    boolean silent = plain && !matches.getFirst().locator().hasRemaining();
    return Stream.of(hit(item, total, silent ? Details.NONE : Details.of(matches)));
  }

  private static Details.Match match(List<Probe> probes, List<StoredItem.Part> parts, Kind kind) {
    Values rows = Values.copyOf(kind, Lists.transform(parts, StoredItem.Part::value));
    double sum = 0;
    double least = Double.POSITIVE_INFINITY;
    byte[] locator = null;
    for (Probe probe : probes) {
      double nearest = Double.POSITIVE_INFINITY;
      for (int row = 0; row < rows.rows(); row++) {
        double distance = probe.distanceTo(rows, row);
        nearest = Math.min(nearest, distance);
        locator = distance < least ? parts.get(row).locator() : locator;
        least = Math.min(least, distance);
      }
      sum += nearest;
    }
    return new Details.Match(sum / probes.size(), ByteBuffer.wrap(locator));
  }

  private Stream<Neighbor> stretches(StoredItem item, Probe probe) {
    QuerySpec.Term term = spec.terms().getFirst();
    int length = term.examples().getFirst().floats().length;
    List<Neighbor> all = new ArrayList<>();
    int offset = 0;
    for (StoredItem.Part part : parts(item, term.feature())) {
      float[] series = part.value().floats();
      for (int start = 0; start + length <= series.length; start++) {
        Value stretch = Value.of(Arrays.copyOfRange(series, start, start + length));
        double distance = probe.distanceTo(Values.copyOf(Kind.SERIES, List.of(stretch)), 0);
        all.add(hit(item, distance, Details.at(offset + start)));
      }
      offset += series.length;
    }
    List<Neighbor> kept = new ArrayList<>();
    for (Neighbor hit : all.stream().sorted().toList()) {
      if (kept.stream()
          .allMatch(
              other -> Math.abs(other.details().offset() - hit.details().offset()) >= length)) {
        kept.add(hit);
      }
    }
    return kept.stream();
  }
}
