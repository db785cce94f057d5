package akin.engine.distance;

import static com.google.common.base.Preconditions.checkArgument;

/** Finds distances by the names that users give them. */
public final class Distances {
  private static final int MAX_QUADRATIC_DIMENSION = 512;

  private Distances() {}

  /**
   * Returns the named distance.
   *
   * @param matrix the matrix of {@code quadratic}, row by row; empty for the others
   * @throws IllegalArgumentException if the arguments do not define a distance
   */
  public static Distance named(String name, int dimension, double[] matrix) {
    checkArgument(
        matrix.length == 0 || name.equals("quadratic"),
        "only the distance \"quadratic\" takes a matrix, not \"%s\"",
        name);
    return switch (name) {
      case "l2" -> new L2();
      case "cosine" -> new Cosine();
      case "dot" -> new Dot();
      case "quadratic" -> {
        checkArgument(
            dimension <= MAX_QUADRATIC_DIMENSION,
            "the quadratic distance has a limit of %s dimensions, but %s were asked for",
            MAX_QUADRATIC_DIMENSION,
            dimension);
        checkArgument(matrix.length > 0, "the quadratic distance needs a matrix in the schema");
        yield new Quadratic(dimension, matrix);
      }
      default ->
          throw new IllegalArgumentException(
              "unknown distance \"" + name + "\"; use l2, cosine, dot or quadratic");
    };
  }
}
