package akin.engine.distance.edit;

import static akin.engine.kernel.Layouts.BYTE;

import akin.engine.kernel.SlicedEdit;
import akin.engine.search.MinHeap;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Folds the code points of a column into classes 1 to 31; class 0 holds those that no row has.
 * Symbols that match still do, so folding raises no edit distance. Up to 31 ASCII symbols stay
 * apart, and then it lowers none either.
 */
record Folding(MemorySegment classes) {
  private static final int ASCII = 128;
  private static final int BUCKETS = 2 * ASCII;

  /** Gives each bucket, the most common first, to the class that is rarest so far. */
  static Folding fit(Values values, Arena arena) {
    long[] counts = new long[BUCKETS];
    CodePoints text = new CodePoints();
    for (int row = 0; row < values.rows(); row++) {
      int length = text.read(values, row);
      for (int i = 0; i < length; i++) {
        counts[bucket(text.points()[i])]++;
      }
    }
    MinHeap rarest = new MinHeap();
    IntStream.range(1, SlicedEdit.CLASSES).forEach(fold -> rarest.add(0, fold));
    MemorySegment classes = arena.allocate(BUCKETS);
    IntStream.range(0, BUCKETS)
        .filter(bucket -> counts[bucket] > 0)
        .boxed()
        .sorted(Comparator.comparingLong(bucket -> -counts[bucket]))
        .forEachOrdered(
            bucket -> {
              double load = rarest.lowestKey() + counts[bucket];
              int fold = rarest.removeLowest();
              classes.set(BYTE, bucket, (byte) fold);
              rarest.add(load, fold);
            });
    return new Folding(classes);
  }

  int classOf(int point) {
    return classes.get(BYTE, bucket(point));
  }

  private static int bucket(int point) {
    return point < ASCII ? point : ASCII + point % ASCII;
  }
}
