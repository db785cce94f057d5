package akin.extractor.sketch;

import com.google.common.math.Stats;
import java.util.Arrays;

/** Sums strokes by direction in the soft cells of a window, as a vector of length 1. */
final class DirectionGrid {
  private static final int CELLS = 6;
  private static final int DIRECTIONS = 6;
  static final int DIMENSION = CELLS * CELLS * DIRECTIONS;

  /** The deviation of a cell's reach, as a share of its side. */
  private static final double SOFTNESS = 0.4;

  private final int width;
  private final int height;

  /** For each row of pixels, their weights in each direction. */
  private final float[][] rows;

  DirectionGrid(Strokes strokes) {
    width = strokes.width;
    height = strokes.height;
    rows = new float[height][width * DIRECTIONS];
    for (int y = 0, pixel = 0; y < height; y++) {
      for (int x = 0; x < width; x++, pixel++) {
        float weight = strokes.weights[pixel];
        if (weight > 0) {
          double place = strokes.direction(pixel) * DIRECTIONS;
          int below = (int) place;
          float upper = (float) (place - below) * weight;
          rows[y][x * DIRECTIONS + below % DIRECTIONS] = weight - upper;
          rows[y][x * DIRECTIONS + (below + 1) % DIRECTIONS] = upper;
        }
      }
    }
  }

  /** Returns a vector at right angles to all others, so that it matches no drawing. */
  static float[] blank() {
    float[] vector = new float[DIMENSION];
    Arrays.fill(vector, (float) Math.sqrt(1.0 / DIMENSION));
    return vector;
  }

  static float[] mirrored(float[] vector) {
    float[] mirrored = new float[DIMENSION];
    for (int row = 0; row < CELLS; row++) {
      for (int column = 0; column < CELLS; column++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
          mirrored[index(row, CELLS - 1 - column, (DIRECTIONS - direction) % DIRECTIONS)] =
              vector[index(row, column, direction)];
        }
      }
    }
    return mirrored;
  }

  float[] vector(Window window) {
    float[][] down = reaches(height, window.centreY(), window.side());
    float[][] across = reaches(width, window.centreX(), window.side());
    double[] sums = new double[DIMENSION];
    for (int row = 0; row < CELLS; row++) {
      float[] band = new float[width * DIRECTIONS];
      for (int y = 0; y < height; y++) {
        add(down[row][y], rows[y], band);
      }
      for (int column = 0; column < CELLS; column++) {
        for (int i = 0; i < band.length; i++) {
          sums[index(row, column, i % DIRECTIONS)] += across[column][i / DIRECTIONS] * band[i];
        }
      }
    }
    return normalised(sums);
  }

  private static float[][] reaches(int length, double centre, double side) {
    double cell = side / CELLS;
    float[][] reaches = new float[CELLS][];
    Arrays.setAll(
        reaches, i -> Window.bell(length, centre - side / 2 + (i + 0.5) * cell, SOFTNESS * cell));
    return reaches;
  }

  private static void add(float share, float[] values, float[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += share * values[i];
    }
  }

  /**
   * Roots keep heavy lines from drowning light ones. Without its mean, the even clutter of a busy
   * photo no longer resembles every drawing.
   */
  private static float[] normalised(double[] sums) {
    double[] roots = Arrays.stream(sums).map(Math::sqrt).toArray();
    Stats stats = Stats.of(roots);
    double length = stats.populationStandardDeviation() * Math.sqrt(DIMENSION);
    if (length == 0) {
      return blank();
    }
    float[] vector = new float[DIMENSION];
    for (int i = 0; i < DIMENSION; i++) {
      vector[i] = (float) ((roots[i] - stats.mean()) / length);
    }
    return vector;
  }

  private static int index(int row, int column, int direction) {
    return (row * CELLS + column) * DIRECTIONS + direction;
  }
}
