package akin.engine;

import akin.engine.distance.DistanceSpec;
import akin.engine.distance.Distances;
import akin.engine.distance.geometry.Geometries;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A distance with its options, and a source of values for it that are rich in ties. */
public record Recipe(DistanceSpec spec, Kind kind) {
  private static final int BINS = 6;

  /** Every distance that Akin has, and each of the textbook filters. */
  public static final List<Recipe> ALL =
      Stream.of(
              new DistanceSpec("l2", 40),
              new DistanceSpec("edit", 0),
              new DistanceSpec("l1", 19),
              new DistanceSpec("dtw:10", 0, new double[0], true, ""),
              new DistanceSpec("dot", 9),
              new DistanceSpec("hamming", 13),
              new DistanceSpec("emd", BINS, ground(1)),
              new DistanceSpec("geometry", 0),
              new DistanceSpec("cosine", 33),
              new DistanceSpec("dtw", 0),
              new DistanceSpec("linf", 7),
              textbook("klt:3"),
              new DistanceSpec("intersection", 10),
              new DistanceSpec("quadratic", 5, form(5, new SplittableRandom(0))),
              new DistanceSpec("hamming", 128),
              new DistanceSpec("emd", BINS, ground(2)),
              textbook("mean"),
              new DistanceSpec("l2", 2),
              new DistanceSpec("emd", 12),
              textbook("prefix:5"),
              textbook("l1"),
              new DistanceSpec("dtw:15", 3),
              new DistanceSpec("l1", 3),
              new DistanceSpec("dtw", 8))
          .map(spec -> new Recipe(spec, Distances.named(spec).kind()))
          .toList();

  private static DistanceSpec textbook(String filter) {
    return new DistanceSpec("l2", 8, new double[0], false, filter);
  }

  /** Returns a power of the distances between the cells of a grid. Squares are no metric. */
  private static double[] ground(int power) {
    return IntStream.range(0, BINS * BINS)
        .mapToDouble(i -> Math.hypot(i / BINS / 2 - i % BINS / 2, i / BINS % 2 - i % 2))
        .map(distance -> Math.pow(distance, power))
        .toArray();
  }

  /** Returns B'B for a small integer B, which is singular half the time. */
  static double[] form(int dimension, SplittableRandom random) {
    double[] matrix = new double[dimension * dimension];
    matrix[0] = 1;
    for (int rank = random.nextBoolean() ? dimension / 2 : 2 * dimension; rank > 0; rank--) {
      int[] row = random.ints(dimension, -2, 3).toArray();
      for (int i = 0; i < matrix.length; i++) {
        matrix[i] += row[i / dimension] * row[i % dimension];
      }
    }
    return matrix;
  }

  Value value(SplittableRandom random) {
    return switch (kind) {
      case VECTOR -> floats(spec.dimension(), random);
      case SERIES ->
          floats(
              Math.max(1, spec.dimension()) * (random.nextInt(3) > 0 ? 16 : random.nextInt(1, 40)),
              random);
      case BITS -> {
        byte[] bytes = new byte[kind.width(spec.dimension())];
        random.nextBytes(bytes);
        bytes[bytes.length - 1] &= (byte) (0xff << (8 * bytes.length - spec.dimension()));
        yield Value.wrap(bytes);
      }
      case STRING -> {
        int[] letters = "acgé\ud83d\ude00".codePoints().toArray();
        int length = random.nextInt(random.nextInt(20) == 0 ? 150 : 12);
        yield Value.of(
            new String(random.ints(length, 0, 5).map(i -> letters[i]).toArray(), 0, length));
      }
      case GEOMETRY -> Geometries.parse(wkt(random));
    };
  }

  /** Never negative and never all zeros, so that every distance takes it. */
  Value floats(int length, SplittableRandom random) {
    float[] floats = new float[length];
    int cluster = random.nextInt(5);
    for (int j = 0; j < length; j++) {
      double smooth = Math.abs(4 * Math.sin(cluster * (j + 1) / 3.0) + random.nextGaussian());
      floats[j] = (float) (cluster == 0 ? random.nextInt(3) : smooth) + (j == 0 ? 1 : 0);
    }
    return Value.of(floats);
  }

  private static String wkt(SplittableRandom random) {
    int x = random.nextInt(60);
    int y = random.nextInt(60);
    int right = x + random.nextInt(1, 9);
    int top = y + random.nextInt(1, 9);
    return switch (random.nextInt(3)) {
      case 0 -> "POINT (%d %d)".formatted(x, y);
      case 1 -> "LINESTRING (%d %d, %d %d)".formatted(x, top, right, y);
      default -> "POLYGON ((%d %d, %d %d, %d %d, %d %d))".formatted(x, y, right, y, x, top, x, y);
    };
  }
}
