package akin.engine.distance.series;

import static akin.engine.kernel.Layouts.FLOAT;

import akin.engine.kernel.ScaledSeries;
import akin.engine.value.Values;
import org.jspecify.annotations.Nullable;

/** Finds a row's mean and deviation for the bounds; in constant time for a window's successor. */
final class Moments {
  /*
   * The sums are of differences from a pivot, and slide from window to window as in the UCR suite
   * (Rakthanmanon et al., KDD 2012). They start afresh after n steps, so the rounding error of n times
   * the variance stays below n * 2^-49 of all the squares that were ever added. A variance is trusted
   * only if that is less than 2^-22 of it, which it is not just after a spike has left the window.
   */

  /** The sum of the differences, and that of their squares. */
  private final double[] sums = new double[2];

  private @Nullable Values lastValues;
  private int lastRow;
  private float pivot;
  private double squaresAdded;
  private int steps;

  /** Makes a series, which is at this row, read as z-scores. False if floats cannot hold them. */
  @SuppressWarnings("ReferenceEquality") // Equal rows elsewhere only cost a fresh start.
  boolean normalize(Values values, int row, ScaledSeries series) {
    boolean same = values == lastValues;
    int move = row - lastRow;
    int length = series.length();
    lastValues = values;
    lastRow = row;
    if (same && move == 1 && values.stride() == Float.BYTES && steps++ < length) {
      double gone = (double) values.data().get(FLOAT, values.offset(row - 1)) - pivot;
      double come = (double) series.raw(length - 1) - pivot;
      sums[0] += come - gone;
      sums[1] += come * come - gone * gone;
      squaresAdded += come * come;
      if (apply(series)) {
        return true;
      }
    } else if (same && move == 0) {
      return apply(series);
    }
    pivot = series.raw(0);
    series.sumAround(pivot, sums);
    squaresAdded = sums[1];
    steps = 0;
    return apply(series);
  }

  private boolean apply(ScaledSeries series) {
    if (squaresAdded == 0) {
      series.scale(pivot, 0, 0);
      return true;
    }
    double share = 1.0 / series.length();
    double offset = sums[0] * share;
    double variance = sums[1] * share - offset * offset;
    float center = (float) (pivot + offset);
    series.scale(
        center, (float) ((double) pivot - center + offset), 1 / (float) Math.sqrt(variance));
    return variance > 0x1p-27 * squaresAdded && variance > 1e-50 && variance < 1e50;
  }
}
