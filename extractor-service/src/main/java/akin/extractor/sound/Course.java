package akin.extractor.sound;

/** A sequence of weighted points, which keeps its size by merging neighbours as it grows. */
final class Course {
  private static final int CELLS = 1024;

  private final int channels;

  /** For each cell, the weighted sum of its points in each channel, and then their weight. */
  private final double[][] cells;

  private long count;
  private long pointsInCell = 1;

  Course(int channels) {
    this.channels = channels;
    cells = new double[CELLS][channels + 1];
  }

  void add(double[] point, double weight) {
    if (count == CELLS * pointsInCell) {
      halve();
    }
    double[] cell = cells[(int) (count++ / pointsInCell)];
    for (int channel = 0; channel < channels; channel++) {
      cell[channel] += weight * point[channel];
    }
    cell[channels] += weight;
  }

  private void halve() {
    for (int i = 0; i < CELLS; i++) {
      double[] merged = new double[channels + 1];
      for (int j = 0; j <= channels && 2 * i < CELLS; j++) {
        merged[j] = cells[2 * i][j] + cells[2 * i + 1][j];
      }
      cells[i] = merged;
    }
    pointsInCell *= 2;
  }

  /** Cuts it into pieces of equal weight, and returns the mean of each; zeros if it is empty. */
  double[][] means(int pieces) {
    double total = 0;
    for (double[] cell : cells) {
      total += cell[channels];
    }
    double[][] means = new double[pieces][channels];
    double start = 0;
    for (int i = 0; i < Math.ceilDiv(count, pointsInCell); i++) {
      double weight = cells[i][channels];
      double end = start + pieces * weight / total;
      for (int piece = (int) start; piece < Math.min(pieces, end); piece++) {
        double overlap = Math.min(end, piece + 1) - Math.max(start, piece);
        for (int channel = 0; channel < channels; channel++) {
          means[piece][channel] += overlap * cells[i][channel] / weight;
        }
      }
      start = end;
    }
    return means;
  }
}
