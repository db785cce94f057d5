package akin.engine.store;

import java.util.Comparator;
import java.util.List;

/**
 * Picks segments to rewrite as one, with indexes. A query pays for each segment, and a write for
 * each time that its item is rewritten, so merging is eager only while nothing is being written.
 */
public enum MergePolicy {
  /** Waits for about eight segments of one size. */
  BUSY(1 / 7.0),

  /** Leaves each segment more than eight times as large as all smaller ones together. */
  IDLE(8);

  /** These bound the heap, the spare disk and the time that one merge takes. */
  private static final long MAX_BYTES = 4L << 30;

  private static final int MAX_ITEMS = 2 << 20;

  /** Each write looks for its id in every segment, so no more than this many wait for indexes. */
  private static final int MAX_BARE = 64;

  /** Smaller segments count as this large, so that they do not pile up. */
  private static final long FLOOR_BYTES = 1 << 16;

  /** A segment with a larger share of dead items is rewritten, even alone. */
  private static final double MAX_DEAD = 0.3;

  /** A segment is merged with the smaller ones if it is at most this many times their size. */
  private final double ratio;

  MergePolicy(double ratio) {
    this.ratio = ratio;
  }

  /**
   * Returns no segments if none need merging. Bare ones wait while a collection is being loaded, so
   * that each item is indexed once.
   *
   * @param searched whether the collection has had a query
   * @param room the most bytes of items that the disk can take
   */
  List<Layer> pick(List<Layer> segments, boolean searched, long room) {
    List<Layer> bare = segments.stream().filter(Layer::isBare).toList();
    List<Layer> bareGroup = smallestThatFit(bare, room);
    if (this == BUSY && !searched && bareGroup.size() == bare.size() && bare.size() < MAX_BARE) {
      return pick(segments.stream().filter(layer -> !layer.isBare()).toList(), room);
    }
    List<Layer> usual = pick(segments, room);
    return usual.containsAll(bareGroup) ? usual : bareGroup;
  }

  private List<Layer> pick(List<Layer> segments, long room) {
    List<Layer> bySize = smallestThatFit(segments, room);
    int count = 0;
    long bytes = 0;
    for (int i = 0; i < bySize.size(); i++) {
      long size = Math.max(FLOOR_BYTES, bySize.get(i).liveBytes());
      if (size <= ratio * bytes) {
        count = i + 1;
      }
      bytes += size;
    }
    if (count > 0) {
      return bySize.subList(0, count);
    }
    return segments.stream()
        .filter(layer -> layer.liveCount() < (1 - MAX_DEAD) * layer.source().size())
        .limit(1)
        .toList();
  }

  /**
   * Returns the smallest segments that make one together, ascending; at least one, if there are
   * any.
   */
  private static List<Layer> smallestThatFit(List<Layer> segments, long room) {
    List<Layer> bySize =
        segments.stream().sorted(Comparator.comparingLong(Layer::liveBytes)).toList();
    long bytes = 0;
    long items = 0;
    for (int i = 0; i < bySize.size(); i++) {
      bytes += bySize.get(i).liveBytes();
      items += bySize.get(i).liveCount();
      if (i > 0 && (bytes > Math.min(MAX_BYTES, room) || items > MAX_ITEMS)) {
        return bySize.subList(0, i);
      }
    }
    return bySize;
  }
}
