package akin.bench;

import static java.util.Objects.requireNonNull;

import akin.engine.distance.Distance;
import akin.engine.distance.DistanceSpec;
import akin.engine.distance.Distances;
import akin.engine.distance.Probe;
import akin.engine.distance.QueryQuadratic;
import akin.engine.file.MemorySections;
import akin.engine.file.Sections;
import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.Nearest;
import akin.engine.search.Neighbor;
import akin.engine.search.NeighborBlock;
import akin.engine.search.Refiner;
import akin.engine.search.RefiningCursor;
import akin.engine.search.Tolerance;
import akin.engine.search.Work;
import akin.engine.sketch.RowBounds;
import akin.engine.sketch.Sketch;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import akin.v1.FeatureSchema;
import akin.v1.Item;
import akin.v1.Query;
import akin.v1.Vector;
import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Floats;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The engine's SK98 and {@link Kfs96}, on the same sketch and the same true distances. Argument:
 * the folder of a collection of vectors. A pass's variant is "sk98" or "kfs96".
 */
public final class MultiStepBench implements Contender<MultiStepBench.Example> {
  /** A query's vector, and its matrix or an empty one. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Example(Value value, double[] matrix) {
    static Example of(Query query) {
      List<Double> matrix =
          query.getTermsCount() > 0 ? query.getTerms(0).getMatrixList() : List.of();
      return new Example(valueOf(query.getVector()), Doubles.toArray(matrix));
    }
  }

  private final FeatureSchema feature;
  private final List<Id> ids;
  private final Values values;
  private final Map<String, Sections> sketches = new HashMap<>();
  private final Counts counts = new Counts();

  private MultiStepBench(Path folder) throws IOException {
    feature = Messages.collection(folder).getSchema().getFeatures(0);
    List<Item> items = Messages.items(folder);
    ids = items.stream().map(item -> Id.of(item.getId())).toList();
    values =
        Values.copyOf(
            Kind.VECTOR, Lists.transform(items, item -> valueOf(item.getFeatures(0).getVector())));
  }

  public static void main(String[] arguments) throws Exception {
    Console.serve(new QueryFiles<>(Example::of), new MultiStepBench(Path.of(arguments[0])));
  }

  private static Value valueOf(Vector vector) {
    return Value.of(Floats.toArray(vector.getValuesList()));
  }

  /** Each sketch is built by its first query, which is one of warming up. */
  @Override
  public void load() {}

  @Override
  public Map<String, Long> takeCounts() {
    return counts.take();
  }

  @Override
  public List<List<Neighbor>> search(List<Example> queries, Pass how) {
    return queries.stream().map(query -> nearest(query, how)).toList();
  }

  private List<Neighbor> nearest(Example query, Pass how) {
    Distance distance = distance(query.matrix(), how.keys());
    Sketch sketch = requireNonNull(distance.sketch());
    Sections sections =
        sketches.computeIfAbsent(
            sketch.name(), _ -> new MemorySections(sketch.build(values, Arena.ofAuto())));
    RowBounds bounds = sketch.bounds(sections, values, query.value());
    Work work = new Work(Tolerance.EXACT);
    Refiner refiner = refiner(distance.from(query.value()), work);
    List<Neighbor> hits;
    if (how.variant().equals("sk98")) {
      var cursor = new RefiningCursor(bounds.open(ids.size(), how.k(), work), refiner, work, 1);
      hits = Nearest.find(cursor, how.k(), Cutoff.NONE, () -> {});
    } else {
      float[] all = new float[ids.size() + Long.SIZE];
      bounds.fill(all, work);
      hits = Kfs96.nearest(all, ids.size(), how.k(), refiner);
    }
    counts.add("distances", work.distances);
    return hits;
  }

  private Distance distance(double[] matrix, int keys) {
    int dimension = feature.getDimension();
    if (matrix.length == 0) {
      return Distances.named(new DistanceSpec("l2", dimension, matrix, false, feature.getFilter()));
    }
    return keys == 0
        ? new QueryQuadratic(dimension, matrix)
        : new QueryQuadratic(dimension, matrix, keys);
  }

  private Refiner refiner(Probe probe, Work work) {
    return new Refiner() {
      @Override
      public boolean isLive(int row) {
        return true;
      }

      @Override
      public double distance(int row, double limit) {
        work.distances++;
        return probe.distanceWithin(values, row, limit);
      }

      @Override
      public void emit(int row, double distance, Cutoff cutoff, NeighborBlock out) {
        if (cutoff.admits(distance)) {
          Neighbor hit = new Neighbor(distance, ids.get(row));
          if (cutoff.admits(hit)) {
            out.add(hit);
          }
        }
      }
    };
  }
}
