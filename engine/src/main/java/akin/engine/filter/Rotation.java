package akin.engine.filter;

import static akin.engine.kernel.Layouts.DOUBLE;

import akin.engine.distance.Embeddable;
import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import akin.engine.kernel.ExactKernel;
import akin.engine.kernel.PanelMatrix;
import akin.engine.sketch.Klt;
import akin.engine.sketch.Sample;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * A map of images to fewer coordinates, the most telling first, that lengthens no distance by more
 * than its {@link #gain}. That holds for any vector, so one that fits badly is slow, not wrong.
 */
final class Rotation {
  /** Covers underflow, and keeps the tables' scale finite. Typical lengths are 1. */
  private static final double LEAST_SLACK = 1e-12;

  final Embeddable distance;
  final Frame frame;

  /** The number of coordinates: what the record of a row has room for. */
  final int width;

  private final double stretch;
  private final PanelMatrix axes;

  private Rotation(Embeddable distance, Frame frame, int width, double stretch, PanelMatrix axes) {
    this.distance = distance;
    this.frame = frame;
    this.width = width;
    this.stretch = stretch;
    this.axes = axes;
  }

  static Rotation fit(Sample sample, Embeddable distance) {
    Frame frame = Frame.around(sample, distance);
    List<float[]> points = sample.map(row -> frame.place(distance.rowImage(row, frame.radius)));
    List<float[]> axes = Klt.axes(points.toArray(float[][]::new), RowCodes::widthFor);
    int width = RowCodes.widthFor(axes.size());
    PanelMatrix matrix = PanelMatrix.rounding(axes, frame.dimension(), width, Arena.ofAuto());
    return new Rotation(distance, frame, width, Klt.stretch(axes), matrix);
  }

  /** Returns the most that one unit of the metric can measure in these coordinates. */
  double gain() {
    return stretch * frame.scale;
  }

  Projection ofRow(float[] vector) {
    return project(distance.rowImage(vector, frame.radius));
  }

  Projection ofQuery(float[] vector) {
    return project(distance.queryImage(vector, frame.radius));
  }

  private Projection project(Embeddable.Image image) {
    float[] point = frame.place(image);
    double length = ExactKernel.length(point);
    // Each coordinate is a float dot product of n terms with an axis no longer than the stretch, so
    // it is off by n roundings of the length. The 32 more cover placing the point.
    double perCoordinate = (point.length + 32) * 0x1p-24 * 1.01 * stretch * length;
    double slack = perCoordinate * Math.sqrt(width) + gain() * image.roundoff() + LEAST_SLACK;
    return new Projection(axes.apply(point, width), slack, length);
  }

  void write(SectionWriter out, String prefix) throws IOException {
    frame.write(out, prefix + "frame");
    out.putDoubles(width, stretch, axes.unit()).endSection(prefix + "rotation");
    out.put(axes.cells()).endSection(prefix + "axes");
  }

  static Rotation read(Sections sections, String prefix, Embeddable distance) {
    Frame frame = Frame.read(sections.get(prefix + "frame"));
    double[] values = sections.get(prefix + "rotation").toArray(DOUBLE);
    MemorySegment cells = sections.get(prefix + "axes");
    PanelMatrix axes =
        new PanelMatrix(
            frame.dimension(),
            (float) values[2],
            Arena.ofAuto().allocate(cells.byteSize(), 64).copyFrom(cells));
    return new Rotation(distance, frame, (int) values[0], values[1], axes);
  }
}
