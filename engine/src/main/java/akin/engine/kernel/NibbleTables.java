package akin.engine.kernel;

import static akin.engine.kernel.NibbleColumns.LEVELS;
import static akin.engine.kernel.Species.FLOATS;
import static akin.engine.kernel.Species.INTS;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/**
 * One query's look-up tables for {@link NibbleSieve}: for each coordinate and level, the squared
 * difference from the query, as a byte.
 */
public final class NibbleTables {
  /*
   * Pairs of coordinates are taken in the order of what they are expected to add for this query, as
   * in BOND (de Vries et al., SIGMOD 2002). Eight look-ups are summed in a byte, and that sum has a
   * weight of its own, so that large early terms do not saturate and small late ones do not round to
   * zero. Entries round down and sums saturate, so a total never exceeds scale * squared distance.
   */

  /** The coordinates that one pass of the sieve covers. Widths are multiples of this. */
  public static final int STAGE = 16;

  private static final int PAIRS_IN_SUM = 4;
  private static final int MAX_WEIGHT = 257;

  /** Where an ordinary row's byte sum is put. Lower loses to rounding, higher to saturation. */
  private static final float USUAL_SUM = 140;

  /** The ints that hold one table. */
  static final int TABLE = LEVELS / 4;

  /** Pairs are ranked in quarters of an octave. */
  private static final int RANK_SHIFT = 21;

  private static final int RANKS = 48;

  private final float[] point;
  private final float[] levels;
  private final int width;
  private final float[] usualSums;
  private final float[] factors;
  final int[] tables;
  private final int[] quarter;
  final int[] pairs;

  /** Where the table of each coordinate starts, in the order of the pairs. */
  final int[] starts;

  final short[] weights;

  /**
   * Prepares for the first {@code width} coordinates.
   *
   * @param levels the lowest level of every coordinate, then the next of each, and so on
   * @param meanSquares the mean square of each coordinate over the rows
   */
  public NibbleTables(float[] point, float[] levels, float[] meanSquares, int width) {
    this.point = point;
    this.levels = levels;
    this.width = width;
    float[] expected = new float[width / 2];
    for (int j = 0; j < width; j++) {
      expected[j / 2] += point[j] * point[j] + meanSquares[j];
    }
    pairs = largestFirst(expected);
    starts = new int[width];
    usualSums = new float[pairs.length / PAIRS_IN_SUM];
    for (int i = 0; i < pairs.length; i++) {
      usualSums[i / PAIRS_IN_SUM] += expected[pairs[i]];
      starts[2 * i] = 2 * pairs[i] * TABLE;
      starts[2 * i + 1] = starts[2 * i] + TABLE;
    }
    weights = new short[usualSums.length];
    factors = new float[width];
    quarter = new int[width];
    tables = new int[width * TABLE + INTS.length()];
  }

  /** A counting sort on the leading bits of floats that are not negative. */
  private static int[] largestFirst(float[] keys) {
    int largest = 0;
    for (float key : keys) {
      largest = Math.max(largest, Float.floatToRawIntBits(key));
    }
    int[] starts = new int[RANKS + 1];
    for (float key : keys) {
      starts[rank(key, largest) + 1]++;
    }
    for (int rank = 0; rank < RANKS; rank++) {
      starts[rank + 1] += starts[rank];
    }
    int[] order = new int[keys.length];
    for (int i = 0; i < keys.length; i++) {
      order[starts[rank(keys[i], largest)]++] = i;
    }
    return order;
  }

  private static int rank(float key, int largest) {
    return Math.min(RANKS - 1, (largest - Float.floatToRawIntBits(key)) >> RANK_SHIFT);
  }

  public int stages() {
    return width / STAGE;
  }

  /** Fills the tables, so that a squared distance of 1 adds {@code scale} to a row's total. */
  public void setScale(double scale) {
    for (int sum = 0; sum < weights.length; sum++) {
      int weight = (int) Math.min(MAX_WEIGHT, scale * usualSums[sum] / USUAL_SUM + 1);
      weights[sum] = (short) weight;
      // The margin covers the four float roundings on the way to an entry.
      float factor = (float) (scale / weight * (1 - 0x1p-20));
      for (int i = sum * PAIRS_IN_SUM; i < (sum + 1) * PAIRS_IN_SUM; i++) {
        factors[2 * pairs[i]] = factor;
        factors[2 * pairs[i] + 1] = factor;
      }
    }
    for (int part = 0; part < TABLE; part++) {
      for (int level = 4 * part; level < 4 * part + 4; level++) {
        shiftIn(level);
      }
      for (int j = 0; j < width; j++) {
        tables[j * TABLE + part] = quarter[j];
      }
    }
  }

  /** Shifts one level's entry into the top byte of each coordinate's int. */
  private void shiftIn(int level) {
    int start = level * (levels.length / LEVELS);
    for (int j = 0; j < width; j += FLOATS.length()) {
      FloatVector difference =
          FloatVector.fromArray(FLOATS, levels, start + j)
              .sub(FloatVector.fromArray(FLOATS, point, j));
      // Floats that are not negative compare as their bits do, and adding 1.5 * 2^23 leaves the
      // nearest integer in the low bits. Both take far fewer instructions than the plain forms.
      IntVector entry =
          difference
              .mul(difference)
              .mul(FloatVector.fromArray(FLOATS, factors, j))
              .reinterpretAsInts()
              .min(Float.floatToRawIntBits(255))
              .reinterpretAsFloats()
              .sub(0.5f)
              .add(0x1.8p23f)
              .reinterpretAsInts();
      IntVector.fromArray(INTS, quarter, j)
          .lanewise(LSHR, 8)
          .or(entry.lanewise(LSHL, 24))
          .intoArray(quarter, j);
    }
  }
}
