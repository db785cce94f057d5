package akin.engine.distance.series;

import static akin.engine.kernel.Layouts.INT;

import akin.engine.file.Sections;
import akin.engine.kernel.Envelope;
import akin.engine.sketch.KeyTree;
import akin.engine.sketch.Region;
import akin.engine.sketch.RowBounds;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Indexes series by their end points, and by the means of equal pieces of what lies between. */
final class PaaSketch implements Sketch {
  /*
   * The squared gap to an envelope is convex, so LB_Keogh over a piece is at least its length times
   * the squared gap between the means of the row and of the envelope (Zhu and Shasha, SIGMOD 2003).
   * The envelope depends on the row's length. It is made for the usual one, and other rows get 0.
   */
  private static final int PIECES = 30;

  /** With channels there are fewer pieces, so that their means are at most this many. */
  private static final int MEANS = 64;

  /** The usual length in bytes, and then the rows that have another. */
  private static final String LENGTHS = "lengths";

  private final Dtw dtw;
  private final int channels;
  private final int pieces;

  PaaSketch(Dtw dtw) {
    this.dtw = dtw;
    channels = dtw.channels;
    pieces = Math.clamp(MEANS / channels, 1, PIECES);
  }

  @Override
  public String name() {
    return dtw.normalize ? "paa-z" : "paa";
  }

  private Sketch tree(int bytes) {
    int length = bytes / Float.BYTES / channels;
    return new KeyTree(name(), this::key, query -> region(query, length));
  }

  @Override
  public Map<String, MemorySegment> build(Values values, Arena arena) {
    int usual = usualLength(values);
    IntStream others = IntStream.range(0, values.rows()).filter(row -> values.length(row) != usual);
    Map<String, MemorySegment> sections = new HashMap<>(tree(usual).build(values, arena));
    sections.put(
        LENGTHS, arena.allocateFrom(INT, IntStream.concat(IntStream.of(usual), others).toArray()));
    return sections;
  }

  /** Finds the length of most rows, if there is one, by Boyer and Moore's vote. */
  private static int usualLength(Values values) {
    int usual = 0;
    for (int row = 0, lead = 0; row < values.rows(); row++) {
      usual = lead == 0 ? values.length(row) : usual;
      lead += values.length(row) == usual ? 1 : -1;
    }
    return usual;
  }

  @Override
  public RowBounds bounds(Sections sections, Values values, Value query) {
    MemorySegment lengths = sections.get(LENGTHS);
    RowBounds usual = tree(lengths.get(INT, 0)).bounds(sections, values, query);
    if (lengths.byteSize() == Integer.BYTES) {
      return usual;
    }
    return (bounds, work) -> {
      usual.fill(bounds, work);
      for (long at = Integer.BYTES; at < lengths.byteSize(); at += Integer.BYTES) {
        bounds[lengths.get(INT, at)] = 0;
      }
    };
  }

  private float[] key(Value value) {
    double[] points = dtw.points(value.floats());
    return means(i -> points[i], points.length / channels, points);
  }

  private Region region(Value value, int length) {
    double[] points = dtw.points(value.floats());
    float[] query = WarpBounds.narrow(points);
    int queryLength = query.length / channels;
    Envelope envelope = new Envelope(channels);
    envelope.wrap(query, queryLength, dtw.band.radius(queryLength, length), length);
    float[] weights = new float[(pieces + 2) * channels];
    for (int j = 0; j < weights.length; j++) {
      int piece = j / channels;
      weights[j] =
          piece < pieces
              ? (float) Math.sqrt(start(piece + 1, length) - start(piece, length))
              : piece == pieces || length + queryLength > 2 ? 1 : 0;
    }
    float largest = Float.MIN_NORMAL;
    for (float point : query) {
      largest = Math.max(largest, Math.abs(point));
    }
    return new Region(
        means(envelope::low, length, points),
        means(envelope::high, length, points),
        weights,
        Region.Norm.L2,
        0x1p-22 * largest * Math.sqrt((length + 1.0) * channels));
  }

  /** Returns the means of the pieces of so many points, and then the end points of a series. */
  private float[] means(IntToDoubleFunction values, int length, double[] ends) {
    float[] means = new float[(pieces + 2) * channels];
    for (int channel = 0; channel < channels; channel++) {
      for (int piece = 0; piece < pieces; piece++) {
        int from = start(piece, length);
        int to = start(piece + 1, length);
        double sum = 0;
        for (int i = from; i < to; i++) {
          sum += values.applyAsDouble(i * channels + channel);
        }
        means[piece * channels + channel] = (float) (sum / Math.max(1, to - from));
      }
      means[pieces * channels + channel] = (float) ends[channel];
      means[(pieces + 1) * channels + channel] = (float) ends[ends.length - channels + channel];
    }
    return means;
  }

  private int start(int piece, int length) {
    return 1 + (int) ((long) piece * Math.max(0, length - 2) / pieces);
  }
}
