package akin.engine.sketch;

import akin.engine.kernel.FloatScores;
import akin.engine.kernel.Layouts;
import akin.engine.search.BoundCursor;
import akin.engine.search.MinHeap;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** Bounds all rows at once, and yields them lowest first, as SK98 asks of its index. */
public final class LowestFirst implements BoundCursor {
  /*
   * Sorting all rows would cost more than bounding them. So rows are drawn in tiers, each a few times
   * as large as the last and cut at a quantile of a sample, and only a tier is kept in order.
   */
  private static final int SAMPLE = 512;
  private static final int GROWTH = 8;
  private static final int STEP = 64;

  private final int rows;
  private final Iterator<Consumer<float[]>> pieces;
  private final MinHeap tier = new MinHeap();
  private float[] bounds = new float[0];
  private float[] sample = new float[0];
  private double tierSize;

  /** Every row with a bound up to this has been drawn. NaN before the first tier. */
  private float drawn = Float.NaN;

  /** Takes {@link RowBounds#fill}, which runs at the first step. An infinite bound drops a row. */
  public LowestFirst(int rows, int wanted, Consumer<float[]> fill) {
    this(rows, wanted, List.of(fill));
  }

  /** Takes a long filling in pieces, each of which is a step. The first is given zeros. */
  public LowestFirst(int rows, int wanted, List<Consumer<float[]>> pieces) {
    this.rows = rows;
    this.pieces = pieces.iterator();
    this.tierSize = 32 + 4.0 * wanted;
  }

  @Override
  public double lowerBound() {
    return !tier.isEmpty() ? tier.lowestKey() : Float.isNaN(drawn) ? -Double.MAX_VALUE : drawn;
  }

  @Override
  public void advance(double cutoff, MinHeap candidates) {
    if (pieces.hasNext()) {
      fill();
    }
    if (tier.isEmpty() && !pieces.hasNext()) {
      draw(cutoff);
    }
    for (int i = 0; i < STEP && !tier.isEmpty(); i++) {
      candidates.add(tier.lowestKey(), tier.removeLowest());
    }
  }

  private void draw(double cutoff) {
    if (drawn == Float.POSITIVE_INFINITY) {
      return;
    }
    float[] all = bounds;
    int rank = (int) (tierSize * sample.length / rows);
    float last = Math.min(Float.MAX_VALUE, Math.nextUp((float) cutoff));
    float limit = rank < sample.length ? Math.min(sample[rank], last) : last;
    for (int first = 0; first < rows; first += Long.SIZE) {
      for (long bits = FloatScores.between(all, first, drawn, limit); bits != 0; bits &= bits - 1) {
        int row = first + Long.numberOfTrailingZeros(bits);
        tier.add(all[row], row);
      }
    }
    tierSize *= GROWTH;
    drawn = limit == last ? Float.POSITIVE_INFINITY : limit;
    bounds = limit == last ? new float[0] : all;
  }

  private void fill() {
    if (bounds.length == 0) {
      bounds = new float[Layouts.roundUp(rows, Long.SIZE)];
    }
    pieces.next().accept(bounds);
    if (!pieces.hasNext()) {
      Arrays.fill(bounds, rows, bounds.length, Float.POSITIVE_INFINITY);
      sample = new float[Math.min(rows, Math.max(SAMPLE, rows / SAMPLE))];
      for (int i = 0; i < sample.length; i++) {
        sample[i] = bounds[(int) ((i + 0.5) * rows / sample.length)];
      }
      Arrays.sort(sample);
    }
  }
}
