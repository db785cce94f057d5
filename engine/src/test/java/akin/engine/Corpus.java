package akin.engine;

import akin.engine.attribute.Attributes;
import akin.engine.distance.DistanceSpec;
import akin.engine.distance.Probe;
import akin.engine.search.Id;
import akin.engine.search.Neighbor;
import akin.engine.store.Feature;
import akin.engine.store.Schema;
import akin.engine.store.StoredItem;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Seeded items and changes to them, awkward on purpose, with the brute-force answer to queries. */
public final class Corpus {
  /** A batch of writes, then a batch of deletes. */
  public record Change(List<StoredItem> upserts, List<Id> deletes) {}

  /** What a feature is made from. */
  @SuppressWarnings("ArrayRecordComponent")
  public record FeatureRecipe(String name, int dimension, String distance, double[] matrix) {
    /** Tells whether the feature has an LSH index, as all do that can. */
    public boolean lsh() {
      return distance.equals("l2") || distance.equals("cosine");
    }

    /** Returns epsilons to try, which a distance that can be negative has none of. */
    public double[] epsilons() {
      return distance.equals("dot") ? new double[0] : new double[] {0, 0.05, 1, 1e300};
    }

    Feature build() {
      return new Feature(name, new DistanceSpec(distance, dimension, matrix), lsh());
    }
  }

  private enum Shape {
    /** Small integers: nearly every distance is a tie. */
    LATTICE,
    CLUSTERS,
    /** Neighbours differ in their last bits only. */
    FAR_FROM_ORIGIN,
    TINY,
    HUGE,
    /** A few rows are many orders of magnitude larger than the rest. */
    OUTLIERS,
    /** All on one line, where the bounds of the tree and the filter are as tight as can be. */
    LINE
  }

  private static final int[] DIMENSIONS = {1, 2, 3, 8, 17, 40, 70, 130};
  private static final String[] DISTANCES = {"l2", "cosine", "quadratic", "dot"};

  /** The last two sort one way as UTF-8, and the other way as UTF-16. */
  private static final String[] ID_PREFIXES = {"", "a/", "\uff5e", "\ud83d\ude00"};

  public final SplittableRandom random;
  public final int shards;
  public final List<FeatureRecipe> features = new ArrayList<>();
  public final List<Change> changes = new ArrayList<>();
  private final Shape shape;
  private final Map<Id, StoredItem> live = new TreeMap<>();
  private final List<List<float[]>> written = List.of(new ArrayList<>(), new ArrayList<>());
  private final Schema schema;

  /** Consecutive seeds go through all shard counts, shapes and distances. */
  public Corpus(long seed) {
    random = new SplittableRandom(seed);
    shards = 1 + (int) (seed % 8);
    shape = Shape.values()[(int) (seed % Shape.values().length)];
    for (int f = 0; f < 2; f++) {
      int dimension = DIMENSIONS[random.nextInt(DIMENSIONS.length)];
      String distance = DISTANCES[(int) ((seed + seed / 8 + f) % DISTANCES.length)];
      features.add(
          new FeatureRecipe(
              "f" + f,
              dimension,
              distance,
              distance.equals("quadratic") ? Recipe.form(dimension, random) : new double[0]));
    }
    schema = newSchema();
    int ids = seed % 10 == 9 ? 5 : 2500;
    for (int i = 0; i < 5; i++) {
      addChange(ids, 1 + random.nextInt(i == 0 ? ids : 1 + ids / 4));
    }
  }

  public Schema newSchema() {
    return new Schema(features.stream().map(FeatureRecipe::build).toList());
  }

  private void addChange(int ids, int size) {
    List<StoredItem> upserts = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      List<StoredItem.Part> parts = new ArrayList<>();
      parts.add(new StoredItem.Part(0, Value.of(vector(0))));
      if (random.nextInt(4) > 0) {
        parts.add(new StoredItem.Part(1, Value.of(vector(1))));
      }
      upserts.add(new StoredItem(id(ids), parts, Attributes.EMPTY, new byte[0]));
    }
    List<Id> deletes = Stream.generate(() -> id(ids)).limit(random.nextInt(1 + ids / 8)).toList();
    upserts.forEach(item -> live.put(item.id(), item));
    deletes.forEach(live::remove);
    changes.add(new Change(upserts, deletes));
  }

  private Id id(int ids) {
    int number = random.nextInt(ids);
    return Id.of(ID_PREFIXES[number % ID_PREFIXES.length] + number);
  }

  /** Returns a new vector or, one time in four, a copy of an earlier one. */
  public float[] vector(int feature) {
    List<float[]> earlier = written.get(feature);
    if (!earlier.isEmpty() && random.nextInt(4) == 0) {
      return earlier.get(random.nextInt(random.nextBoolean() ? 1 : earlier.size()));
    }
    float[] vector = new float[features.get(feature).dimension()];
    int cluster = random.nextInt(6);
    int place = random.nextInt(1, 400);
    double outlier = random.nextInt(200) == 0 ? 1e25 : 1;
    for (int j = 0; j < vector.length; j++) {
      double clustered = 5 * Math.sin(cluster * (j + 1)) + random.nextGaussian() / (1 + j / 4.0);
      vector[j] =
          (float)
              switch (shape) {
                case LATTICE -> j == 0 ? random.nextInt(1, 4) : random.nextInt(2);
                case CLUSTERS -> clustered;
                case FAR_FROM_ORIGIN -> 1e7 * (j % 3 + 1) + 2 * clustered;
                case TINY -> 1e-36 * clustered;
                case HUGE -> 2e37 * clustered;
                case OUTLIERS -> outlier * clustered;
                case LINE -> 10_000 + place * (j % 5 + 1);
              };
    }
    earlier.add(vector);
    return vector;
  }

  /** Returns every live item that has the feature, in order. */
  public List<Neighbor> bruteForce(int feature, float[] query) {
    Probe probe = schema.features().get(feature).distance().from(Value.of(query));
    return live.values().stream()
        .filter(item -> feature < item.parts().size())
        .map(
            item ->
                new Neighbor(
                    probe.distanceTo(row(item.parts().get(feature).value().floats()), 0),
                    item.id()))
        .sorted(
            Comparator.comparingDouble(Neighbor::distance)
                .thenComparing(
                    neighbor -> neighbor.id().toString().codePoints().toArray(), Arrays::compare))
        .toList();
  }

  public static Values row(float[] vector) {
    return Values.fixed(MemorySegment.ofArray(vector), 1, Float.BYTES * vector.length);
  }
}
