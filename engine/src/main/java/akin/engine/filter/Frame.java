package akin.engine.filter;

import static akin.engine.kernel.Layouts.DOUBLE;

import akin.engine.distance.Embeddable;
import akin.engine.file.SectionWriter;
import akin.engine.kernel.ExactKernel;
import akin.engine.sketch.Sample;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Moves images to around the origin and to lengths near 1, where floats are accurate. */
final class Frame {
  /** Sums of squares stay finite below this. Clamping brings no two points further apart. */
  private static final double CLAMP = 1e15;

  /** The argument of {@link Embeddable}'s methods. */
  final double radius;

  final double scale;
  private final double[] mean;

  private Frame(double radius, double scale, double[] mean) {
    this.radius = radius;
    this.scale = scale;
    this.mean = mean;
  }

  static Frame around(Sample sample, Embeddable distance) {
    double longest = Float.MIN_VALUE;
    for (int row = 0; row < sample.vectors().rows(); row++) {
      longest = Math.max(longest, ExactKernel.length(sample.vectors().floats(row)));
    }
    double radius = 1.001 * longest;
    double[] mean = distance.rowImage(sample.vector(0), radius).point();
    double squares = 0;
    for (int i = 1; i < sample.size(); i++) {
      squares += addToMean(mean, i, distance.rowImage(sample.vector(i), radius).point());
    }
    return new Frame(radius, squares > 0 ? 1 / Math.sqrt(squares / sample.size()) : 1, mean);
  }

  /** One step of Welford's method. Returns what the point adds to the sum of squares. */
  private static double addToMean(double[] mean, int before, double[] point) {
    double share = 1.0 / (before + 1);
    double squares = 0;
    for (int j = 0; j < mean.length; j++) {
      double offset = point[j] - mean[j];
      squares += offset * offset;
      mean[j] += offset * share;
    }
    return squares * before * share;
  }

  int dimension() {
    return mean.length;
  }

  float[] place(Embeddable.Image image) {
    double[] point = image.point();
    float[] placed = new float[point.length];
    for (int j = 0; j < placed.length; j++) {
      placed[j] = (float) Math.min(CLAMP, Math.max(-CLAMP, (point[j] - mean[j]) * scale));
    }
    return placed;
  }

  void write(SectionWriter out, String name) throws IOException {
    out.putDoubles(radius, scale).putDoubles(mean).endSection(name);
  }

  static Frame read(MemorySegment section) {
    double[] values = section.toArray(DOUBLE);
    return new Frame(values[0], values[1], Arrays.copyOfRange(values, 2, values.length));
  }
}
