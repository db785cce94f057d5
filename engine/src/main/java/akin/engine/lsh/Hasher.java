package akin.engine.lsh;

import static akin.engine.kernel.Layouts.DOUBLE;
import static akin.engine.kernel.Layouts.FLOAT;
import static java.util.Objects.requireNonNull;

import akin.engine.distance.EuclideanDistance;
import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import akin.engine.kernel.PanelMatrix;
import akin.engine.value.Values;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A segment's hash functions: {@link #functions} for each of {@link #TABLES} tables. */
final class Hasher {
  static final int TABLES = 16;

  /** A probe names the slots on either side of each function by the bits of one long. */
  static final int MAX_FUNCTIONS = Long.SIZE / 2;

  private static final String DIRECTIONS = "lsh.directions";
  private static final String OFFSETS = "lsh.offsets";
  private static final String CENTRE = "lsh.centre";
  private static final String WIDTH = "lsh.width";

  /** Coordinates are clamped to this many slot widths, so that no projection overflows. */
  private static final double FAR = 1e12;

  private static final long[] STRIDES =
      IntStream.range(0, MAX_FUNCTIONS)
          .mapToLong(function -> Hashing.murmur3_128().hashInt(function).asLong() | 1)
          .toArray();

  final HashFamily family;
  final int functions;
  private final EuclideanDistance distance;
  private final double[] centre;
  private final double width;
  private final float[] offsets;
  private final PanelMatrix directions;

  Hasher(Sections sections, String prefix, EuclideanDistance distance) {
    this.family = requireNonNull(HashFamily.of(distance));
    this.distance = distance;
    this.centre = sections.get(prefix + CENTRE).toArray(DOUBLE);
    this.width = sections.get(prefix + WIDTH).get(DOUBLE, 0);
    this.offsets = sections.get(prefix + OFFSETS).toArray(FLOAT);
    this.functions = offsets.length / TABLES;
    MemorySegment bytes = sections.get(prefix + DIRECTIONS);
    int width = Float.BYTES * centre.length;
    Values stored = Values.fixed(bytes, (int) (bytes.byteSize() / width), width);
    this.directions =
        PanelMatrix.rounding(
            IntStream.range(0, offsets.length).mapToObj(stored::floats).toList(),
            centre.length,
            offsets.length,
            Arena.ofAuto());
  }

  /** Draws hash functions of the given proportions, and stores them. */
  static void write(Proportions proportions, SectionWriter out, String prefix) throws IOException {
    SplittableRandom random = new SplittableRandom(0);
    int count = TABLES * proportions.functions;
    for (int i = 0; i < count * proportions.centre.length; i++) {
      out.putFloats((float) random.nextGaussian());
    }
    out.endSection(prefix + DIRECTIONS);
    for (int i = 0; i < count; i++) {
      out.putFloats(proportions.family == HashFamily.STABLE ? random.nextFloat() : 0);
    }
    out.endSection(prefix + OFFSETS);
    out.putDoubles(proportions.centre).endSection(prefix + CENTRE);
    out.putDoubles(proportions.width).endSection(prefix + WIDTH);
  }

  /** Returns a vector's projections in slot widths, table by table. */
  float[] project(float[] vector) {
    double[] image = distance.embed(vector);
    float[] point = new float[image.length];
    for (int i = 0; i < point.length; i++) {
      point[i] = (float) Math.clamp((image[i] - centre[i]) / width, -FAR, FAR);
    }
    float[] projections = directions.apply(point, offsets.length);
    for (int i = 0; i < offsets.length; i++) {
      projections[i] += offsets[i];
    }
    return projections;
  }

  /** Returns the key of the bucket that projections fall in: a random linear sum of the slots. */
  long key(float[] projections, int table) {
    long key = 0;
    for (int function = 0; function < functions; function++) {
      key += stride(function) * family.slot(projections[table * functions + function]);
    }
    return key;
  }

  /** Returns how much a key grows when one function's slot grows by one. */
  static long stride(int function) {
    return STRIDES[function];
  }

  /** Converts a distance into slot widths. */
  double gap(double trueDistance) {
    return distance.toMetric(trueDistance) / width;
  }
}
