package akin.engine.distance.emd;

import java.util.Random;

/** Ground distances, each hard in its own way. */
enum Grounds {
  EUCLIDEAN(true),
  ROUNDED_TO_FLOAT(true),
  CITY_BLOCK(true),
  BARELY_CONVEX(true),
  ALL_EQUAL(true),
  ALL_ZERO(true),
  TWIN_BINS(true),
  HUGE(true),
  TINY(true),
  SQUARED(false),
  RANDOM(false),
  FEW_VALUES(false),
  FORBIDDEN_MOVES(false);

  /** Whether it is a metric at 20 bins. */
  final boolean metric;

  Grounds(boolean metric) {
    this.metric = metric;
  }

  double[] matrix(int bins) {
    Random random = new Random(bins);
    int side = (int) Math.ceil(Math.sqrt(bins));
    double[] matrix = new double[bins * bins];
    for (int i = 0; i < bins; i++) {
      for (int j = 0; j < i; j++) {
        matrix[i * bins + j] = cost(i / side - j / side, Math.abs(i % side - j % side), random);
        matrix[j * bins + i] = matrix[i * bins + j];
      }
    }
    return matrix;
  }

  private double cost(int down, int across, Random random) {
    double straight = Math.hypot(down, across);
    return switch (this) {
      case EUCLIDEAN -> straight;
      case ROUNDED_TO_FLOAT -> (float) (straight / 7);
      case CITY_BLOCK -> down + across;
      case BARELY_CONVEX -> Math.pow(down + across, 1 + 1e-7);
      case ALL_EQUAL -> 3;
      case ALL_ZERO -> 0;
      case TWIN_BINS -> across;
      case HUGE -> 1e37 * straight;
      case TINY -> 1e-44 * straight;
      case SQUARED -> straight * straight;
      case RANDOM -> random.nextDouble();
      case FEW_VALUES -> random.nextInt(3);
      case FORBIDDEN_MOVES -> straight < 3 ? straight : 1e6;
    };
  }
}
