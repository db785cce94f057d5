package akin.engine.filter;

import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.NibbleColumns.ABSENT;
import static akin.engine.kernel.NibbleColumns.LEVELS;
import static akin.engine.kernel.NibbleTables.STAGE;

import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Codes each coordinate twice: as a signed byte times a step, and as the nearest of 16 levels to
 * that. A row's class tells how far it may lie from its levels.
 */
final class Codebook {
  /** The class with the largest error. Rows with a larger one are strays. */
  static final int TOP_CLASS = LEVELS - 1;

  /** The 4-bit codes cover this share of the variance. */
  private static final double SIEVED_VARIANCE = 0.99;

  /** Rows are put into blocks by the coordinates that carry this share. */
  private static final double LEADING_VARIANCE = 0.8;

  private static final int MAX_LEADING = 128;
  private static final int BYTE_CODES = 256;

  /** As long as a row's record; zero for the bytes that are not codes. */
  final float[] steps;

  final float[] meanSquares;

  /** The lowest level of every coordinate, then the next of each, and so on. */
  final float[] levels;

  /** Ascending. Class {@link NibbleColumns#ABSENT} has no error. */
  final float[] errorOfClass;

  final int sievedWidth;
  final int leadingWidth;
  private final byte[] levelOfByte;

  private Codebook(float[] steps, float[] meanSquares, float[] levels, float[] errorOfClass) {
    this.steps = steps;
    this.meanSquares = meanSquares;
    this.levels = levels;
    this.errorOfClass = errorOfClass;
    sievedWidth = widthWith(SIEVED_VARIANCE);
    leadingWidth = Math.min(MAX_LEADING, widthWith(LEADING_VARIANCE));
    levelOfByte = new byte[sievedWidth * BYTE_CODES];
    for (int j = 0; j < sievedWidth; j++) {
      for (int code = Byte.MIN_VALUE, level = 0; code <= Byte.MAX_VALUE; code++) {
        while (level + 1 < LEVELS && 2 * code * steps[j] > level(j, level) + level(j, level + 1)) {
          level++;
        }
        levelOfByte[j * BYTE_CODES + (code & 0xff)] = (byte) level;
      }
    }
  }

  static Codebook fit(List<Projection> sample, int width) {
    float[] steps = new float[RowCodes.recordBytes(width)];
    float[] meanSquares = new float[steps.length];
    float[] levels = new float[LEVELS * steps.length];
    for (int j = 0; j < width; j++) {
      float largest = 1e-20f;
      for (Projection row : sample) {
        float value = row.coordinates()[j];
        largest = Math.max(largest, Math.abs(value));
        meanSquares[j] += value * value / sample.size();
      }
      steps[j] = 1.15f * largest / Byte.MAX_VALUE;
      int[] histogram = new int[BYTE_CODES];
      for (Projection row : sample) {
        histogram[byteCode(row.coordinates()[j], steps[j]) - Byte.MIN_VALUE]++;
      }
      double[] bins = LloydLevels.fit(histogram);
      for (int level = 0; level < LEVELS; level++) {
        levels[level * steps.length + j] = (float) (bins[level] + Byte.MIN_VALUE) * steps[j];
      }
    }
    Codebook codebook = new Codebook(steps, meanSquares, levels, new float[LEVELS]);
    codebook.fitClasses(sample);
    return codebook;
  }

  /** Takes quantiles, closer together in the long upper tail, and leaves room above the last. */
  private void fitClasses(List<Projection> sample) {
    double[] errors =
        sample.stream().mapToDouble(row -> levelError(row, byteCodes(row))).sorted().toArray();
    for (int i = ABSENT + 1; i < TOP_CLASS; i++) {
      double above = 0.002 + Math.pow(1 - i / (TOP_CLASS - 1.0), 2);
      errorOfClass[i] = Math.nextUp((float) errors[(int) ((errors.length - 1) * (1 - above))]);
    }
    errorOfClass[TOP_CLASS] = 1.7f * errorOfClass[TOP_CLASS - 1];
  }

  private int widthWith(double share) {
    int width = STAGE;
    while (width < steps.length && variance(width) < share) {
      width += STAGE;
    }
    return width;
  }

  /** Returns the share of the sample's variance that the first coordinates carry. */
  double variance(int width) {
    return IntStream.range(0, width).mapToDouble(j -> meanSquares[j]).reduce(0, Double::sum);
  }

  private float level(int coordinate, int level) {
    return levels[level * steps.length + coordinate];
  }

  private static byte byteCode(float value, float step) {
    return (byte) Math.max(Byte.MIN_VALUE, Math.min(Byte.MAX_VALUE, Math.round(value / step)));
  }

  byte[] byteCodes(Projection row) {
    byte[] codes = new byte[steps.length];
    for (int j = 0; j < codes.length; j++) {
      codes[j] = byteCode(row.coordinates()[j], steps[j]);
    }
    return codes;
  }

  /** Turns the first {@code width} byte codes into levels, in place. */
  void toLevels(byte[] codes, int width) {
    for (int j = 0; j < width; j++) {
      codes[j] = levelOf(j, codes[j]);
    }
  }

  private byte levelOf(int coordinate, byte code) {
    return levelOfByte[coordinate * BYTE_CODES + (code & 0xff)];
  }

  /** Returns how far a row may lie from its byte codes, which decode as in the kernels. */
  float byteError(Projection row, byte[] codes) {
    double squares = 0;
    for (int j = 0; j < codes.length; j++) {
      float decoded = codes[j] * steps[j];
      double miss = (double) row.coordinates()[j] - decoded;
      squares += miss * miss;
    }
    return Math.nextUp((float) (Math.sqrt(squares) + row.slack()));
  }

  private double levelError(Projection row, byte[] codes) {
    double squares = 0;
    for (int j = 0; j < sievedWidth; j++) {
      double miss = (double) row.coordinates()[j] - level(j, levelOf(j, codes[j]));
      squares += miss * miss;
    }
    return Math.sqrt(squares) * (1 + 0x1p-30) + row.slack();
  }

  /** Returns the row's class, or {@link NibbleColumns#ABSENT} for a stray. */
  byte classOf(Projection row, byte[] codes) {
    double error = levelError(row, codes);
    for (int rowClass = ABSENT + 1; rowClass <= TOP_CLASS; rowClass++) {
      if (error <= errorOfClass[rowClass]) {
        return (byte) rowClass;
      }
    }
    return ABSENT;
  }

  void write(SectionWriter out, String prefix) throws IOException {
    out.putFloats(steps).endSection(prefix + "steps");
    out.putFloats(meanSquares).endSection(prefix + "squares");
    out.putFloats(levels).endSection(prefix + "levels");
    out.putFloats(errorOfClass).endSection(prefix + "errors");
  }

  static Codebook read(Sections sections, String prefix) {
    return new Codebook(
        sections.get(prefix + "steps").toArray(FLOAT),
        sections.get(prefix + "squares").toArray(FLOAT),
        sections.get(prefix + "levels").toArray(FLOAT),
        sections.get(prefix + "errors").toArray(FLOAT));
  }
}
