package akin.engine.kernel;

import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Species.DOUBLES;
import static akin.engine.kernel.Species.FLOATS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.ADD;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;

/** A movable view of a stored series, shifted and scaled. Its sums are for bounds, in any order. */
public final class ScaledSeries {
  private static final int LANES = FLOATS.length();

  /** The points between two looks at whether a sum is large enough. */
  private static final int STRETCH = 64;

  private MemorySegment data = MemorySegment.NULL;
  private long offset;
  private int length;
  private float center;
  private float rest;
  private float factor = 1;

  public void open(MemorySegment data, long offset, int length) {
    this.data = data;
    this.offset = offset;
    this.length = length;
  }

  /** Reads x as {@code (x - center - rest) * factor}. One float is too coarse for a large mean. */
  public void scale(float center, float rest, float factor) {
    this.center = center;
    this.rest = rest;
    this.factor = factor;
  }

  public int length() {
    return length;
  }

  /** Returns a point as it is stored. */
  public float raw(int i) {
    return data.get(FLOAT, offset + 4L * i);
  }

  public float get(int i) {
    return (raw(i) - center - rest) * factor;
  }

  private FloatVector load(int i) {
    return FloatVector.fromMemorySegment(FLOATS, data, offset + 4L * i, LITTLE_ENDIAN)
        .sub(center)
        .sub(rest)
        .mul(factor);
  }

  /** Stores the sum of the stored points' differences from a pivot, then that of their squares. */
  public void sumAround(double pivot, double[] sums) {
    DoubleVector firsts = DoubleVector.zero(DOUBLES);
    DoubleVector seconds = firsts;
    int i = 0;
    for (; i < DOUBLES.loopBound(length); i += DOUBLES.length()) {
      DoubleVector difference = ExactKernel.widen(data, offset + 4L * i).sub(pivot);
      firsts = firsts.add(difference);
      seconds = seconds.add(difference.mul(difference));
    }
    sums[0] = firsts.reduceLanes(ADD);
    sums[1] = seconds.reduceLanes(ADD);
    for (; i < length; i++) {
      double difference = raw(i) - pivot;
      sums[0] += difference;
      sums[1] += difference * difference;
    }
  }

  public void copyTo(float[] points, int start) {
    for (int i = 0; i < length && length < LANES; i++) {
      points[start + i] = get(i);
    }
    for (int i = 0; i < length && length >= LANES; i += LANES) {
      int at = Math.min(i, length - LANES);
      load(at).intoArray(points, start + at);
    }
  }

  /** As {@link Envelope#squaredGaps}, but may stop once the sum is above {@code enough}. */
  public float squaredGaps(Envelope envelope, float enough) {
    int body = FLOATS.loopBound(length);
    float sum = 0;
    int stretch = enough < Float.POSITIVE_INFINITY ? STRETCH : body;
    for (int i = 0; i < body && sum <= enough; i += stretch) {
      sum += squaredGaps(envelope, i, Math.min(body, i + stretch));
    }
    for (int i = body; i < length && sum <= enough; i++) {
      float gap = get(i) - envelope.clamp(get(i), i);
      sum += gap * gap;
    }
    return sum;
  }

  private float squaredGaps(Envelope envelope, int from, int to) {
    FloatVector sums = FloatVector.zero(FLOATS);
    for (int i = from; i < to; i += LANES) {
      FloatVector point = load(i);
      FloatVector gap = point.sub(envelope.clamp(point, i));
      sums = sums.add(gap.mul(gap));
    }
    return sums.reduceLanes(ADD);
  }
}
