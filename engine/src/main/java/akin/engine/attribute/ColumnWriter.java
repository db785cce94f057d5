package akin.engine.attribute;

import akin.engine.file.SectionWriter;
import akin.engine.value.Values;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.Arrays;

/** Writes a {@link Column}. Run r of the sorted keys has rank r + 1, since ABSENT has rank 0. */
final class ColumnWriter {
  private static final int HEAP_ROWS = 1 << 22;

  private final SectionWriter out;
  private final int items;
  private final Entries entries;
  private final KeyOrder order;
  private final int present;

  /** The runs of values, which come before those of words. */
  private final int valueRuns;

  private ColumnWriter(SectionWriter out, int items, Entries entries, Arena arena) {
    this.out = out;
    this.items = items;
    this.entries = entries;
    this.order = new KeyOrder(entries.keys(), HEAP_ROWS, arena);
    this.present = entries.present();
    int run = 0;
    while (order.start(run) < present) {
      run++;
    }
    this.valueRuns = run;
  }

  static void write(SectionWriter out, int items, Entries entries) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      new ColumnWriter(out, items, entries, arena).writeParts();
    }
  }

  private void writeParts() throws IOException {
    out.putInt(order.runs() + 1).putInt(valueRuns + 1);
    writeKeys();
    out.putInt(0);
    for (int run = 0; run <= order.runs(); run++) {
      out.putInt(items - present + order.start(run));
    }
    long[] ranked = rankedOrdinals();
    if (Column.listsAbsent(items, items - present)) {
      writeAbsent(ranked);
    }
    for (int place = 0; place < order.start(order.runs()); place++) {
      out.putInt(ordinal(place));
    }
    Ranks.write(
        out, items, present, valueRuns + 1, i -> (int) (ranked[i] >>> 32), i -> (int) ranked[i]);
    writeMembers();
  }

  private void writeKeys() throws IOException {
    Values keys = entries.keys();
    long end = 0;
    out.putLong(end);
    for (int run = 0; run < order.runs(); run++) {
      end += keys.length(order.row(order.start(run)));
      out.putLong(end);
    }
    for (int run = 0; run < order.runs(); run++) {
      out.put(keys.slice(order.row(order.start(run))));
    }
  }

  /** Returns the ordinals that have a value, ascending, each above the 32 bits of its rank. */
  private long[] rankedOrdinals() {
    long[] ranked = new long[present];
    for (int run = 0; run < valueRuns; run++) {
      for (int place = order.start(run); place < order.start(run + 1); place++) {
        ranked[place] = ((long) ordinal(place) << 32) | (run + 1);
      }
    }
    Arrays.sort(ranked);
    return ranked;
  }

  private void writeAbsent(long[] ranked) throws IOException {
    for (int ordinal = 0, i = 0; ordinal < items; ordinal++) {
      if (i < present && ranked[i] >>> 32 == ordinal) {
        i++;
      } else {
        out.putInt(ordinal);
      }
    }
  }

  private void writeMembers() throws IOException {
    long end = 0;
    for (int run = valueRuns; run < order.runs(); run++) {
      end += Members.bytes(items, order.start(run + 1) - order.start(run));
      out.putLong(end);
    }
    for (int run = valueRuns; run < order.runs(); run++) {
      int start = order.start(run);
      Members.write(out, items, order.start(run + 1) - start, i -> ordinal(start + i));
    }
  }

  private int ordinal(int place) {
    return entries.ordinal(order.row(place));
  }
}
