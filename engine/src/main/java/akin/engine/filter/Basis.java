package akin.engine.filter;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import akin.engine.distance.EuclideanDistance;
import akin.engine.distance.Vectors;
import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import akin.engine.kernel.BoxKernel;
import akin.engine.kernel.ExactKernel;
import akin.engine.kernel.Layouts;
import akin.engine.kernel.PanelMatrix;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/**
 * A map of vectors to fewer coordinates, the most telling first, that lengthens no distance by more
 * than its {@link #gain}. That holds for any vector, so a basis that fits badly is slow, not wrong.
 */
final class Basis {
  /** Widths are multiples of this, which suits every kernel. */
  static final int WIDTH_STEP = 16;

  /** Covers underflow, and keeps the tables' scale finite. Typical lengths are 1. */
  private static final double LEAST_SLACK = 1e-12;

  private static final int DRIFT_SAMPLE = 256;

  private final UUID id;
  private final int width;
  private final int sampleSize;
  private final double stretch;
  private final double leadingShare;
  private final Frame frame;
  private final PanelMatrix axes;

  private Basis(
      UUID id,
      int width,
      int sampleSize,
      double stretch,
      double leadingShare,
      Frame frame,
      PanelMatrix axes) {
    this.id = id;
    this.width = width;
    this.sampleSize = sampleSize;
    this.stretch = stretch;
    this.leadingShare = leadingShare;
    this.frame = frame;
    this.axes = axes;
  }

  static Basis fit(Vectors vectors, EuclideanDistance distance) {
    Sample sample = Sample.of(vectors, distance, Klt.sampleSize(vectors.dimension()));
    Frame frame = Frame.around(sample);
    float[][] points = new float[sample.size()][];
    Arrays.setAll(points, i -> frame.place(sample.image(i)));
    List<float[]> axes = Klt.axes(points);
    int width = Layouts.roundUp(Math.max(1, axes.size()), WIDTH_STEP);
    PanelMatrix matrix = PanelMatrix.allocate(Arena.ofAuto(), vectors.dimension(), width);
    for (int i = 0; i < axes.size(); i++) {
      matrix.setOutput(i, axes.get(i));
    }
    double leadingShare = Spread.of(sample, frame, matrix).leadingShare();
    return new Basis(
        UUID.randomUUID(), width, sample.size(), Klt.stretch(axes), leadingShare, frame, matrix);
  }

  /** The mean squared length of a sample in a frame, and the share of it that a box spans. */
  private record Spread(double squaredLength, double leadingShare) {
    static Spread of(Sample rows, Frame frame, PanelMatrix axes) {
      Sample sample = Sample.of(rows.vectors(), rows.distance(), DRIFT_SAMPLE);
      double all = Double.MIN_NORMAL;
      double leading = 0;
      for (int i = 0; i < sample.size(); i++) {
        float[] point = frame.place(sample.image(i));
        all += ExactKernel.squaredNorm(point);
        leading +=
            ExactKernel.squaredNorm(
                Arrays.copyOf(axes.apply(point, BoxKernel.COORDINATES), BoxKernel.COORDINATES));
      }
      return new Spread(all / sample.size(), leading / all);
    }
  }

  /** Tells whether a basis fitted to these vectors would be little better than this one. */
  boolean suits(Vectors vectors, EuclideanDistance distance) {
    Sample sample = Sample.of(vectors, distance, Klt.sampleSize(vectors.dimension()));
    if (sample.size() >= 2 * sampleSize) {
      return false;
    }
    if (sample.size() < DRIFT_SAMPLE) {
      return true;
    }
    Spread spread = Spread.of(sample, frame, axes);
    return spread.leadingShare() > leadingShare - 0.1
        && spread.squaredLength() > 0.25
        && spread.squaredLength() < 4;
  }

  UUID id() {
    return id;
  }

  int width() {
    return width;
  }

  int sampleSize() {
    return sampleSize;
  }

  /** Returns the most that one unit of the metric can measure in these coordinates. */
  double gain() {
    return stretch * frame.scale;
  }

  /** Computes at least the first {@code coordinates} coordinates; the slack is that of all. */
  Projection project(float[] vector, EuclideanDistance distance, int coordinates) {
    float[] point = frame.place(distance.embed(vector));
    // Each coordinate is a float dot product of n terms with an axis no longer than the stretch, so
    // it is off by n roundings of |point|. The 32 more cover placing the point and testing a box.
    double perCoordinate =
        (point.length + 32) * 0x1p-24 * 1.01 * stretch * Math.sqrt(ExactKernel.squaredNorm(point));
    double slack =
        perCoordinate * Math.sqrt(width) + gain() * distance.roundoff(vector) + LEAST_SLACK;
    return new Projection(axes.apply(point, coordinates), slack);
  }

  void write(SectionWriter out, String prefix) throws IOException {
    out.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
    out.putInts(width, sampleSize).putDoubles(stretch, leadingShare, frame.scale);
    out.putDoubles(frame.mean).endSection(prefix + "basis");
    out.put(axes.bytes()).endSection(prefix + "basis.axes");
  }

  /** Reads a copy, since other segments may go on using the basis after this file is closed. */
  static Basis read(Sections sections, String prefix) {
    ByteBuffer in = sections.get(prefix + "basis").asByteBuffer().order(LITTLE_ENDIAN);
    UUID id = new UUID(in.getLong(), in.getLong());
    int width = in.getInt();
    int sampleSize = in.getInt();
    double stretch = in.getDouble();
    double leadingShare = in.getDouble();
    double scale = in.getDouble();
    double[] mean = new double[in.remaining() / 8];
    in.asDoubleBuffer().get(mean);
    PanelMatrix axes = PanelMatrix.allocate(Arena.ofAuto(), mean.length, width);
    axes.bytes().copyFrom(sections.get(prefix + "basis.axes"));
    return new Basis(id, width, sampleSize, stretch, leadingShare, new Frame(mean, scale), axes);
  }
}
