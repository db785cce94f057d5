package akin.engine.distance.emd;

import static akin.engine.kernel.Layouts.FLOAT;

import akin.engine.kernel.FloatScores;
import akin.engine.kernel.Layouts;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.lang.foreign.MemorySegment;

/** Room for one histogram at a time, with a list of the bins that hold its mass. */
final class Histogram {
  /** The first {@link #count} are the bins that are not empty, in order. */
  final int[] bins;

  /** A bit for each such bin. */
  final long[] support;

  int count;

  private final float[] masses;
  private double total;

  Histogram(int dimension) {
    bins = new int[dimension];
    masses = new float[Layouts.roundUp(dimension, Long.SIZE)];
    support = new long[masses.length / Long.SIZE];
  }

  static Histogram of(Value value) {
    float[] masses = value.floats();
    Histogram histogram = new Histogram(masses.length);
    System.arraycopy(masses, 0, histogram.masses, 0, masses.length);
    return histogram.survey();
  }

  Histogram load(Values values, int row) {
    MemorySegment.copy(values.data(), FLOAT, values.offset(row), masses, 0, bins.length);
    return survey();
  }

  private Histogram survey() {
    int found = 0;
    double sum = 0;
    for (int word = 0; word < support.length; word++) {
      support[word] = FloatScores.between(masses, word * Long.SIZE, 0, Float.MAX_VALUE);
      for (long bits = support[word]; bits != 0; bits &= bits - 1) {
        int bin = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        bins[found++] = bin;
        sum += masses[bin];
      }
    }
    count = found;
    total = sum;
    return this;
  }

  /** Returns a bin's part of the whole mass. */
  double share(int bin) {
    return masses[bin] / total;
  }
}
