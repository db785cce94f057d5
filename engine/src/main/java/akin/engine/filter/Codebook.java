package akin.engine.filter;

import static akin.engine.kernel.NibbleSieve.LEVELS;

import java.util.Arrays;
import java.util.List;

/** Codes each coordinate twice: as one of 16 Lloyd levels, and as a signed multiple of a step. */
final class Codebook {
  private static final int BYTE_CODES = 255;
  private static final int ZERO = 127;
  private static final int LLOYD_ROUNDS = 20;

  final float[] levels;
  final float[] steps;

  /** The level that goes with each byte code. Any choice is valid, as its error is stored. */
  private final byte[] levelOfByte;

  Codebook(List<Projection> sample, int width) {
    levels = new float[width * LEVELS];
    steps = new float[width];
    levelOfByte = new byte[width * BYTE_CODES];
    for (int j = 0; j < width; j++) {
      float largest = 1e-20f;
      for (Projection row : sample) {
        largest = Math.max(largest, Math.abs(row.coordinates()[j]));
      }
      steps[j] = 1.1f * largest / ZERO;
      int[] histogram = new int[BYTE_CODES];
      for (Projection row : sample) {
        histogram[ZERO + byteCode(row.coordinates()[j], j)]++;
      }
      fitLevels(j, histogram);
    }
  }

  private void fitLevels(int coordinate, int[] histogram) {
    double[] centres = firstCentres(histogram);
    for (int round = 0; round < LLOYD_ROUNDS; round++) {
      double[] sums = new double[LEVELS];
      int[] counts = new int[LEVELS];
      for (int bin = 0, level = 0; bin < BYTE_CODES; bin++) {
        while (level + 1 < LEVELS && 2 * bin >= centres[level] + centres[level + 1]) {
          level++;
        }
        levelOfByte[coordinate * BYTE_CODES + bin] = (byte) level;
        sums[level] += (double) bin * histogram[bin];
        counts[level] += histogram[bin];
      }
      Arrays.setAll(
          centres, level -> counts[level] > 0 ? sums[level] / counts[level] : centres[level]);
    }
    for (int level = 0; level < LEVELS; level++) {
      levels[coordinate * LEVELS + level] = (float) (centres[level] - ZERO) * steps[coordinate];
    }
  }

  /** Spaces levels by the cube root of the density, which is near the optimum (Panter and Dite). */
  private static double[] firstCentres(int[] histogram) {
    double[] weights = Arrays.stream(histogram).mapToDouble(Math::cbrt).toArray();
    double perLevel = Arrays.stream(weights).sum() / LEVELS;
    double[] centres = new double[LEVELS];
    double passed = 0;
    for (int bin = 0, level = 0; bin < BYTE_CODES; bin++) {
      passed += weights[bin];
      while (level < LEVELS && passed >= (level + 0.5) * perLevel) {
        centres[level++] = bin;
      }
    }
    return centres;
  }

  private int byteCode(float value, int coordinate) {
    return Math.max(-ZERO, Math.min(ZERO, Math.round(value / steps[coordinate])));
  }

  /** A row's codes, each with how far its decoded point may lie from the row, slack included. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Coded(byte[] nibbles, float nibbleError, byte[] bytes, float byteError) {}

  Coded encode(Projection row) {
    byte[] nibbles = new byte[steps.length];
    byte[] bytes = new byte[steps.length];
    double nibbleSquares = 0;
    double byteSquares = 0;
    for (int j = 0; j < steps.length; j++) {
      float value = row.coordinates()[j];
      bytes[j] = (byte) byteCode(value, j);
      nibbles[j] = levelOfByte[j * BYTE_CODES + ZERO + bytes[j]];
      // Both decode in float, exactly as the kernels do.
      float fromByte = bytes[j] * steps[j];
      double byteMiss = (double) value - fromByte;
      double nibbleMiss = (double) value - levels[j * LEVELS + nibbles[j]];
      byteSquares += byteMiss * byteMiss;
      nibbleSquares += nibbleMiss * nibbleMiss;
    }
    return new Coded(
        nibbles,
        atLeast(Math.sqrt(nibbleSquares) + row.slack()),
        bytes,
        atLeast(Math.sqrt(byteSquares) + row.slack()));
  }

  /** Rounds up to a float. */
  static float atLeast(double value) {
    return Math.nextUp((float) value);
  }
}
