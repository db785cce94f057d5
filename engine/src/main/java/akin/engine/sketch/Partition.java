package akin.engine.sketch;

import static akin.engine.kernel.CellGrid.CELLS;

import akin.engine.kernel.CellGrid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The cells of one coordinate, while rows are being put into them. */
final class Partition {
  /*
   * A row's bound falls short by up to the width of its cell, so the fit keeps the sum of those widths
   * low. It cuts a sample into thin slices and merges the neighbours that add least to that sum. As
   * slices are cut by rank, a few outliers can claim only a few cells. If the sample leaves cells
   * over, they go to the first values that it missed.
   */
  private static final int SLICES = 64;

  /** The sorted values of a sample from {@code least} to {@code greatest}. */
  private record Slice(float least, float greatest, int count) {
    double loss() {
      return count * ((double) greatest - least);
    }

    Slice join(Slice next) {
      return new Slice(least, next.greatest, count + next.count);
    }

    /** Returns how many rows would lose their exact cell, if it took in another value. */
    int exactRows() {
      return least == greatest ? count : 0;
    }
  }

  /** In ascending order, where each cell starts. NaN for those that are not in use. */
  private final float[] starts = new float[CELLS];

  /** The code of each cell in that order. Cells keep their codes when others are inserted. */
  private final byte[] codes = new byte[CELLS];

  private final float[] least = new float[CELLS];
  private final float[] greatest = new float[CELLS];
  private int size;

  /** Fits cells to one or more keys, and overwrites those. */
  Partition(float[] sample) {
    for (int i = 0; i < sample.length; i++) {
      float key = Float.isNaN(sample[i]) ? 0 : sample[i];
      sample[i] = Math.clamp(key, -Float.MAX_VALUE, Float.MAX_VALUE);
    }
    Arrays.sort(sample);
    int common = Math.max(2, sample.length / 8);
    List<Slice> slices = slice(sample, common);
    while (slices.size() > CELLS) {
      mergeCheapest(slices, common);
    }
    Arrays.fill(starts, Float.NaN);
    Slice last = slices.getFirst();
    for (Slice slice : slices) {
      // Values that fall between two cells go to the one that they harm less.
      boolean early = last.exactRows() > slice.exactRows();
      open(size, early ? Math.nextUp(last.greatest) : slice.least, slice.least, slice.greatest);
      last = slice;
    }
    starts[0] = Float.NEGATIVE_INFINITY;
  }

  private static List<Slice> slice(float[] sorted, int common) {
    int[] runs = new int[sorted.length + 1];
    int distinct = 0;
    for (int i = 1; i <= sorted.length; i++) {
      if (i == sorted.length || sorted[i] != sorted[i - 1]) {
        runs[++distinct] = i;
      }
    }
    List<Slice> slices = new ArrayList<>();
    int thickness = Math.ceilDiv(distinct, SLICES);
    for (int first = 0, end = 1; end <= distinct; end++) {
      if (end == distinct
          || end - first == thickness
          || Math.max(runs[end] - runs[end - 1], runs[end + 1] - runs[end]) >= common) {
        slices.add(new Slice(sorted[runs[first]], sorted[runs[end] - 1], runs[end] - runs[first]));
        first = end;
      }
    }
    return slices;
  }

  private static void mergeCheapest(List<Slice> slices, int common) {
    int cheapest = 0;
    double lowest = Double.POSITIVE_INFINITY;
    for (int i = 0; i + 1 < slices.size(); i++) {
      Slice left = slices.get(i);
      Slice right = slices.get(i + 1);
      double added = left.join(right).loss() - left.loss() - right.loss();
      if (added < lowest && Math.max(left.exactRows(), right.exactRows()) < common) {
        cheapest = i;
        lowest = added;
      }
    }
    slices.set(cheapest, slices.get(cheapest).join(slices.remove(cheapest + 1)));
  }

  private byte open(int place, float start, float low, float high) {
    System.arraycopy(starts, place, starts, place + 1, size - place);
    System.arraycopy(codes, place, codes, place + 1, size - place);
    starts[place] = start;
    codes[place] = (byte) size;
    least[size] = low;
    greatest[size++] = high;
    return codes[place];
  }

  /** Puts a key into a cell, and returns the cell's code. */
  byte add(float key) {
    int place = Math.max(0, CellGrid.reached(starts, key) - 1);
    byte code = codes[place];
    if (key >= least[code] && key <= greatest[code]) {
      return code;
    }
    if (size < CELLS && key > greatest[code]) {
      return open(place + 1, Math.nextUp(greatest[code]), key, key);
    }
    if (size < CELLS && key < least[code]) {
      float start = starts[place];
      starts[place] = least[code];
      return open(place, start, key, key);
    }
    least[code] = Float.isNaN(key) ? Float.NEGATIVE_INFINITY : Math.min(least[code], key);
    greatest[code] = Float.isNaN(key) ? Float.POSITIVE_INFINITY : Math.max(greatest[code], key);
    return code;
  }

  /** Returns what no key in a cell was below before its rounding. Unused cells repeat the first. */
  float floor(int code) {
    return Math.nextDown(least[code < size ? code : 0]);
  }

  /** The counterpart of {@link #floor}. */
  float ceiling(int code) {
    return Math.nextUp(greatest[code < size ? code : 0]);
  }
}
