package akin.engine.kernel;

import static akin.engine.kernel.Species.FLOATS;
import static akin.engine.kernel.Species.INTS;
import static akin.engine.kernel.Species.SHORTS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.B2S;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Sifts a run of rows for many queries at once, by a matrix product of their 8-bit codes in 16-bit
 * arithmetic. That has twice the lanes of a float product.
 */
public final class ProductSieve {
  /*
   * A query is moved to a nearby point p for which each weight, -2 * p * step, is a whole number of units.
   * Its squared distance from decoded codes x is then |p|^2 + |x|^2 + the sum of weight * code. That is summed
   * modulo 2^16, for the even coordinates in the low half of an int lane and for the odd ones in its high half. Neither sum
   * is negative, so its residue is a lower bound, whatever has overflowed on the way.
   */

  /** The most rows in a run. */
  public static final int RUN = 128;

  /** The queries that are sifted together. */
  public static final int PANEL = 2 * INTS.length();

  private static final int HALF = PANEL / 2;
  private static final double MODULUS = 0x1p16;

  /** A query with a greater squared length, in units, lets every row pass. */
  private static final double LONGEST = 0x1p18;

  /**
   * Is added to each sum, so that rounding cannot make it negative. Each of the two squared lengths
   * loses less than 1 when it is rounded down. Only a limit below 2^17 drops anything, so a
   * neighbour's squared length is below (2^9 + 2^8.5)^2. As a float sum of up to 512 squares in
   * four or more lanes, that is off by less than 8.
   */
  private static final int MARGIN = 12;

  /** Covers what the margins and that error can add to the two sums together. */
  private static final int EXCESS = 4 * MARGIN;

  private static final VectorSpecies<Byte> CODES = Species.of(byte.class, Species.BITS / 2);

  /** A query that was moved onto the grid. Arrays have an entry for each pair of coordinates. */
  public final class Query {
    private final int[] weights = new int[stride];

    // Over the pairs up to each: the squared lengths of p, and the query's distance from p.
    private final int[] terms = new int[stride];
    private final float[] errors = new float[stride];

    public Query(float[] point) {
      double[] squares = new double[2];
      double misses = 0;
      for (int j = 0; j < 2 * stride; j++) {
        double value = point[j] * scale;
        double step = steps[j % 2][j / 2];
        double weight = Math.rint(2 * value * step);
        double moved = weight == 0 ? 0 : weight / (2 * step);
        squares[j % 2] += moved * moved;
        misses += (value - moved) * (value - moved);
        weights[j / 2] |= ((int) -weight & 0xffff) << (j % 2 * 16);
        terms[j / 2] = halves(squares[0] + MARGIN, squares[1] + MARGIN);
        errors[j / 2] =
            squares[0] + squares[1] <= LONGEST
                ? (float) Math.sqrt(misses)
                : Float.POSITIVE_INFINITY;
      }
    }
  }

  /** Turns lengths into those whose squares are units. */
  private final double scale;

  private final int stride;

  /** The scaled steps of the even coordinates, and of the odd ones. */
  private final float[][] steps;

  private final int[] codes;
  private final int[] rowTerms = new int[RUN];
  private final float[] rowErrors = new float[RUN];
  private final Query[] queries;
  private final float[] reaches;
  private final int[] weights;
  private final int[] queryTerms = new int[PANEL];
  private final float[] radii = new float[PANEL];
  private final int[] sums = new int[RUN * PANEL];
  private int pairs;

  /**
   * Makes room for some queries.
   *
   * @param steps what a code of 1 decodes to, for each byte of a record; a multiple of 32 of them
   * @param range the squared distance, over half the coordinates, at which a sum overflows
   */
  public ProductSieve(int lanes, float[] steps, double range) {
    scale = Math.sqrt(MODULUS / range);
    stride = steps.length / 2;
    this.steps = new float[2][stride];
    for (int j = 0; j < steps.length; j++) {
      this.steps[j % 2][j / 2] = (float) (steps[j] * scale);
    }
    codes = new int[RUN * stride];
    queries = new Query[lanes];
    reaches = new float[lanes];
    weights = new int[Layouts.roundUp(lanes, PANEL) * stride];
  }

  private static int halves(double even, double odd) {
    return ((int) even & 0xffff) | ((int) odd << 16);
  }

  /** Seats a query, which wants the rows within a reach. */
  public void setQuery(int lane, Query query, double reach) {
    reaches[lane] = (float) (reach * scale);
    if (queries[lane] != query) {
      queries[lane] = query;
      int start = (lane - lane % PANEL) * stride + lane % PANEL;
      for (int pair = 0; pair < stride; pair++) {
        weights[start + pair * PANEL] = query.weights[pair];
      }
    }
  }

  /** Starts a run over the first coordinates, a multiple of 32 of them. */
  public void start(int width) {
    pairs = width / 2;
  }

  /** Takes the record at an offset as a row of the run, with how far it may lie from its codes. */
  public void setRow(int row, MemorySegment records, long offset, float error) {
    FloatVector even = FloatVector.zero(FLOATS);
    FloatVector odd = even;
    for (int pair = 0; pair < pairs; pair += HALF) {
      IntVector both =
          ByteVector.fromMemorySegment(CODES, records, offset + 2L * pair, LITTLE_ENDIAN)
              .convertShape(B2S, SHORTS, 0)
              .reinterpretAsInts();
      both.intoArray(codes, row * stride + pair);
      FloatVector low =
          FloatVector.fromArray(FLOATS, steps[0], pair)
              .mul(both.lanewise(LSHL, 16).lanewise(ASHR, 16).convert(I2F, 0));
      FloatVector high =
          FloatVector.fromArray(FLOATS, steps[1], pair)
              .mul(both.lanewise(ASHR, 16).convert(I2F, 0));
      even = even.add(low.mul(low));
      odd = odd.add(high.mul(high));
    }
    rowTerms[row] = halves(even.reduceLanes(ADD), odd.reduceLanes(ADD));
    rowErrors[row] = (float) (error * scale);
  }

  /**
   * Stores for each row of the run a bit for each query of a panel, which is set unless the row
   * lies beyond that query's reach.
   */
  public void sift(int first, int count, int[] passed) {
    for (int i = 0; i < PANEL; i++) {
      if (i < count) {
        Query query = queries[first + i];
        queryTerms[i] = query.terms[pairs - 1];
        radii[i] = reaches[first + i] + query.errors[pairs - 1];
      } else {
        radii[i] = Float.NaN;
      }
    }
    for (int row = 0; row < RUN; row += 4) {
      fourRows(row, first * stride);
    }
    compare(passed);
  }

  /**
   * Returns a lower bound on the square from a moved query to a row's codes. The query must be in
   * the panel that was sifted last.
   */
  public float squared(int row, int lane) {
    int sum = sums[row * PANEL + lane % PANEL];
    int units = (char) (sum + rowTerms[row]) + (char) ((sum >> 16) + (rowTerms[row] >> 16));
    return (float) (Math.max(0, units - EXCESS) / (scale * scale));
  }

  /** Returns by how much the root of that square may exceed the distance. */
  public float error(int row, int lane) {
    return (float) ((queries[lane].errors[pairs - 1] + rowErrors[row]) / scale);
  }

  private void fourRows(int row, int panel) {
    int[] codes = this.codes;
    int[] weights = this.weights;
    int rowA = row * stride;
    int rowB = rowA + stride;
    int rowC = rowB + stride;
    int rowD = rowC + stride;
    ShortVector a0 = IntVector.fromArray(INTS, queryTerms, 0).reinterpretAsShorts();
    ShortVector a1 = IntVector.fromArray(INTS, queryTerms, HALF).reinterpretAsShorts();
    ShortVector b0 = a0;
    ShortVector b1 = a1;
    ShortVector c0 = a0;
    ShortVector c1 = a1;
    ShortVector d0 = a0;
    ShortVector d1 = a1;
    for (int pair = 0; pair < pairs; pair++) {
      int at = panel + pair * PANEL;
      ShortVector low = IntVector.fromArray(INTS, weights, at).reinterpretAsShorts();
      ShortVector high = IntVector.fromArray(INTS, weights, at + HALF).reinterpretAsShorts();
      ShortVector a = IntVector.broadcast(INTS, codes[rowA + pair]).reinterpretAsShorts();
      ShortVector b = IntVector.broadcast(INTS, codes[rowB + pair]).reinterpretAsShorts();
      ShortVector c = IntVector.broadcast(INTS, codes[rowC + pair]).reinterpretAsShorts();
      ShortVector d = IntVector.broadcast(INTS, codes[rowD + pair]).reinterpretAsShorts();
      a0 = a0.add(a.mul(low));
      a1 = a1.add(a.mul(high));
      b0 = b0.add(b.mul(low));
      b1 = b1.add(b.mul(high));
      c0 = c0.add(c.mul(low));
      c1 = c1.add(c.mul(high));
      d0 = d0.add(d.mul(low));
      d1 = d1.add(d.mul(high));
    }
    int at = row * PANEL;
    a0.reinterpretAsInts().intoArray(sums, at);
    a1.reinterpretAsInts().intoArray(sums, at + HALF);
    b0.reinterpretAsInts().intoArray(sums, at + 2 * HALF);
    b1.reinterpretAsInts().intoArray(sums, at + 3 * HALF);
    c0.reinterpretAsInts().intoArray(sums, at + 4 * HALF);
    c1.reinterpretAsInts().intoArray(sums, at + 5 * HALF);
    d0.reinterpretAsInts().intoArray(sums, at + 6 * HALF);
    d1.reinterpretAsInts().intoArray(sums, at + 7 * HALF);
  }

  private void compare(int[] passed) {
    for (int row = 0; row < RUN; row++) {
      passed[row] = within(row, 0) | (within(row, HALF) << HALF);
    }
  }

  private int within(int row, int lane) {
    IntVector both =
        IntVector.fromArray(INTS, sums, row * PANEL + lane)
            .reinterpretAsShorts()
            .add(IntVector.broadcast(INTS, rowTerms[row]).reinterpretAsShorts())
            .reinterpretAsInts();
    FloatVector squared =
        (FloatVector) both.and(0xffff).add(both.lanewise(LSHR, 16)).sub(EXCESS).convert(I2F, 0);
    FloatVector limit = FloatVector.fromArray(FLOATS, radii, lane).add(rowErrors[row]);
    return (int) squared.compare(LE, limit.mul(limit)).toLong();
  }
}
