package akin.engine.store;

import akin.engine.search.Account;
import akin.engine.search.Cutoff;
import akin.engine.search.Details;
import akin.engine.search.MinHeap;
import akin.engine.search.NeighborBlock;
import akin.engine.search.RankingCursor;
import akin.engine.search.Refiner;
import akin.engine.value.Values;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Finds stretches of a column's series that are as long as the example. Within a series, the
 * nearest stretch is a hit, then the nearest that overlaps no hit, and so on; ties go to the lower
 * offset. Offsets run on through an item's parts.
 */
final class SubsequenceCursor implements RankingCursor {
  /*
   * Whether a stretch is a hit depends only on those that are nearer, so the cutoff does not change it.
   * Each series is searched as a little collection of its stretches, nearest first.
   */
  private final Column column;
  private final Target target;
  private final Admission admission;
  private final Account account;
  private final int wanted;
  private @Nullable Series series;
  private int nextRow;
  private int nextOffset;

  SubsequenceCursor(
      Column column, Target target, Admission admission, Account account, int wanted) {
    this.column = column;
    this.target = target;
    this.admission = admission;
    this.account = account;
    this.wanted = wanted;
    account.setPlan("subsequences");
    new Series(-1, column.values(), 0).refinement.describe(account, null);
  }

  @Override
  public double lowerBound() {
    return series == null && nextRow == column.values().rows()
        ? Double.POSITIVE_INFINITY
        : target.distance(column).least();
  }

  @Override
  public void advance(Cutoff cutoff, NeighborBlock out) {
    if (series == null) {
      series = nextRow < column.values().rows() ? open(nextRow++) : null;
    } else if (!series.step(cutoff, out)) {
      series = null;
    }
  }

  private @Nullable Series open(int row) {
    int ordinal = column.owner(row);
    int offset = row > 0 && column.owner(row - 1) == ordinal ? nextOffset : 0;
    nextOffset = offset + column.values().length(row) / Float.BYTES;
    Values stretches = column.values().windows(row, target.value.bytes().length);
    if (stretches.rows() == 0) {
      return null;
    }
    account.addRows(stretches.rows());
    if (!admission.admits(ordinal)) {
      account.work.rejected += stretches.rows() - 1;
      return null;
    }
    return new Series(ordinal, stretches, offset);
  }

  private final class Series implements Refiner {
    private final int ordinal;
    private final Values stretches;
    private final int offset;
    private final Refinement refinement;
    private final RankingCursor cursor;
    private final MinHeap measured = new MinHeap();
    private final BitSet overlapped = new BitSet();

    Series(int ordinal, Values stretches, int offset) {
      this.ordinal = ordinal;
      this.stretches = stretches;
      this.offset = offset;
      this.refinement =
          new Refinement(
              stretches, target.distance(column), target.probe(column), this, account.work);
      this.cursor = refinement.alone(null, wanted);
    }

    /** Tells whether the series may have more hits. */
    boolean step(Cutoff cutoff, NeighborBlock out) {
      double nearest = measured.lowestKey();
      if (!cutoff.admits(Math.min(nearest, cursor.lowerBound()))) {
        return false;
      }
      if (cursor.lowerBound() <= nearest) {
        cursor.advance(cutoff, out);
        return true;
      }
      RoaringBitmap tied = new RoaringBitmap();
      while (measured.lowestKey() == nearest) {
        tied.add(measured.removeLowest());
      }
      for (int start : tied) {
        if (isLive(start)) {
          int length = stretches.dimension();
          overlapped.set(Math.max(0, start - length + 1), start + length);
          admission.emit(ordinal, nearest, Details.at(offset + start), cutoff, out);
        }
      }
      return true;
    }

    @Override
    public boolean isLive(int start) {
      return !overlapped.get(start);
    }

    @Override
    public double distance(int start, double limit) {
      account.work.distances++;
      return target.probe(column).distanceWithin(stretches, start, limit);
    }

    @Override
    public void emit(int start, double distance, Cutoff cutoff, NeighborBlock out) {
      if (cutoff.admits(distance)) {
        measured.add(distance, start);
      }
    }
  }
}
