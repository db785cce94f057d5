package akin.engine.lsh;

import static java.util.Objects.requireNonNull;

import akin.engine.distance.EuclideanDistance;
import akin.engine.distance.Probe;
import akin.engine.value.Values;
import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The slot width and the number of functions in a table, derived from the distances between some of
 * a segment's rows. A poor choice costs time, not recall.
 */
final class Proportions {
  private static final int TRIALS = 32;
  private static final int SAMPLE = 8192;
  private static final int NEIGHBORS = 10;

  /** A slot is this many times as wide as a row is far from its neighbours. */
  private static final double WIDTH_PER_RADIUS = 4;

  /** Functions are added until a row shares its bucket with about this many others. */
  private static final double BUCKET_ROWS = 64;

  final HashFamily family;

  /** The origin of projections. It lies among the rows, so that floats can tell them apart. */
  final double[] centre;

  final double width;
  final int functions;

  Proportions(Values vectors, EuclideanDistance distance) {
    family = requireNonNull(HashFamily.of(distance));
    List<float[]> trials = spaced(TRIALS, vectors).mapToObj(vectors::floats).toList();
    List<double[]> gaps = trials.stream().map(trial -> gaps(trial, vectors, distance)).toList();
    double rowsPerSample = Math.max(1, (double) vectors.rows() / SAMPLE);
    centre = new double[vectors.dimension()];
    if (family == HashFamily.STABLE) {
      Arrays.setAll(centre, i -> Quantiles.median().compute(Lists.transform(trials, t -> t[i])));
      width = WIDTH_PER_RADIUS * radius(gaps, (int) (NEIGHBORS / rowsPerSample));
    } else {
      width = 1;
    }
    functions =
        (int)
            Quantiles.median()
                .compute(gaps.stream().mapToInt(some -> functions(some, rowsPerSample)).toArray());
  }

  private static IntStream spaced(int most, Values vectors) {
    int count = Math.min(most, vectors.rows());
    return IntStream.range(0, count).map(i -> (int) ((long) i * vectors.rows() / count));
  }

  /** Returns the metric distances to a sample of the rows in order, less the trial's copies. */
  private static double[] gaps(float[] trial, Values vectors, EuclideanDistance distance) {
    Probe probe = distance.from(trial);
    return spaced(SAMPLE, vectors)
        .mapToDouble(row -> distance.toMetric(probe.distanceTo(vectors, row)))
        .filter(gap -> gap > 0)
        .sorted()
        .toArray();
  }

  /** Returns the usual gap at a rank; if all rows are the same, any will do. */
  private static double radius(List<double[]> gaps, int rank) {
    double[] radii =
        gaps.stream().filter(some -> some.length > rank).mapToDouble(some -> some[rank]).toArray();
    return radii.length == 0 ? 1 : Quantiles.median().compute(radii);
  }

  /** Returns how many functions it takes to leave one trial with a small bucket. */
  private int functions(double[] gaps, double rowsPerSample) {
    double[] bucketRows = new double[Hasher.MAX_FUNCTIONS];
    for (double gap : gaps) {
      double collision = family.collision(gap / width);
      double rows = rowsPerSample;
      for (int count = 0; count < bucketRows.length; count++) {
        bucketRows[count] += rows;
        rows *= collision;
      }
    }
    return Math.max(1, (int) Arrays.stream(bucketRows).filter(rows -> rows > BUCKET_ROWS).count());
  }
}
