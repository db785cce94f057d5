package akin.engine.kernel;

import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Species.DOUBLES;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;

/**
 * The reported distances that have one term for each coordinate, other than those of {@link
 * ExactKernel}. Each compares a query with the float row at an offset.
 */
public final class ExactTerms {
  /*
   * The order of additions is fixed: term i joins partial result i mod 8, and those and the terms
   * that are left over are joined from left to right. Narrower vectors take more passes.
   */
  private enum Term {
    PRODUCT,
    GAP,
    LARGEST_GAP,
    WEIGHTED_SQUARE
  }

  private static final double[] UNWEIGHTED = {};

  private ExactTerms() {}

  /** Returns the sum of {@code query[i] * row[i]}. */
  public static double dot(double[] query, MemorySegment rows, long offset) {
    return reduce(Term.PRODUCT, query, UNWEIGHTED, rows, offset, 1);
  }

  /** Returns the sum of {@code |query[i] - scale * row[i]|}. */
  public static double sumOfGaps(double[] query, MemorySegment rows, long offset, double scale) {
    return reduce(Term.GAP, query, UNWEIGHTED, rows, offset, scale);
  }

  /** Returns the greatest {@code |query[i] - row[i]|}. */
  public static double largestGap(double[] query, MemorySegment rows, long offset) {
    return reduce(Term.LARGEST_GAP, query, UNWEIGHTED, rows, offset, 1);
  }

  /** Returns the sum of {@code weights[i] * (query[i] - row[i])^2}. */
  public static double weightedSquares(
      double[] query, double[] weights, MemorySegment rows, long offset) {
    return reduce(Term.WEIGHTED_SQUARE, query, weights, rows, offset, 1);
  }

  private static double reduce(
      Term term, double[] query, double[] weights, MemorySegment rows, long offset, double scale) {
    int body = query.length & ~7;
    double result = 0;
    for (int lane = 0; lane < Math.min(8, body); lane += DOUBLES.length()) {
      DoubleVector partial = DoubleVector.zero(DOUBLES);
      for (int i = lane; i < body; i += 8) {
        DoubleVector x = DoubleVector.fromArray(DOUBLES, query, i);
        DoubleVector y = ExactKernel.widen(rows, offset + 4L * i).mul(scale);
        DoubleVector gap = x.sub(y).abs();
        if (term == Term.PRODUCT) {
          partial = partial.add(x.mul(y));
        } else if (term == Term.GAP) {
          partial = partial.add(gap);
        } else if (term == Term.WEIGHTED_SQUARE) {
          partial = partial.add(gap.mul(gap).mul(DoubleVector.fromArray(DOUBLES, weights, i)));
        } else {
          // Doubles that are not negative compare as their bits do, in far fewer instructions.
          partial =
              partial.reinterpretAsLongs().max(gap.reinterpretAsLongs()).reinterpretAsDoubles();
        }
      }
      for (int j = 0; j < DOUBLES.length(); j++) {
        result =
            term == Term.LARGEST_GAP ? Math.max(result, partial.lane(j)) : result + partial.lane(j);
      }
    }
    for (int i = body; i < query.length; i++) {
      double y = scale * rows.get(FLOAT, offset + 4L * i);
      double gap = Math.abs(query[i] - y);
      result =
          switch (term) {
            case PRODUCT -> result + query[i] * y;
            case GAP -> result + gap;
            case LARGEST_GAP -> Math.max(result, gap);
            case WEIGHTED_SQUARE -> result + gap * gap * weights[i];
          };
    }
    return result;
  }

  /** The scalar twin: equals {@link #sumOfGaps} from the origin, bit for bit. */
  public static double mass(float[] vector) {
    int body = vector.length & ~7;
    double sum = 0;
    for (int lane = 0; lane < 8; lane++) {
      double partial = 0;
      for (int i = lane; i < body; i += 8) {
        partial += Math.abs(vector[i]);
      }
      sum += partial;
    }
    for (int i = body; i < vector.length; i++) {
      sum += Math.abs(vector[i]);
    }
    return sum;
  }
}
