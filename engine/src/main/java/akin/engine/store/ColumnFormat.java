package akin.engine.store;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.DOUBLE;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import akin.engine.distance.Embeddable;
import akin.engine.distance.EuclideanDistance;
import akin.engine.distance.MetricDistance;
import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import akin.engine.filter.FilterBuilder;
import akin.engine.filter.FilterIndex;
import akin.engine.lsh.LshBuilder;
import akin.engine.lsh.LshIndex;
import akin.engine.sketch.Sketch;
import akin.engine.tree.VpTree;
import akin.engine.tree.VpTreeBuilder;
import akin.engine.value.Values;
import com.google.common.base.Suppliers;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes and opens a stored column, with the indexes that its distance allows. */
final class ColumnFormat {
  private static final String VALUES = "values";
  private static final String OWNERS = "owners";
  private static final String LOCATORS = "locators";
  private static final String PLAN = "plan";

  /** An empty section that marks a column in which some item has several rows. */
  private static final String PARTS = "parts";

  /** With fewer rows than both this and its dimension, a column would be dwarfed by its basis. */
  private static final int FILTER_ROWS = 256;

  private ColumnFormat() {}

  /** Returns what the names of a feature's sections start with. */
  private static String prefix(Feature feature) {
    return feature.name() + "/";
  }

  /** Writes, for each new ordinal, the rows that an item has in an earlier column. */
  static void writeRows(
      SectionWriter out, Feature feature, IntFunction<Column> columns, int[] oldOrdinals)
      throws IOException {
    IntStream.Builder newOwners = IntStream.builder();
    IntStream.Builder oldRows = IntStream.builder();
    for (int i = 0; i < oldOrdinals.length; i++) {
      Column column = columns.apply(i);
      for (int row = column.firstRow(oldOrdinals[i]); column.owns(oldOrdinals[i], row); row++) {
        newOwners.add(i);
        oldRows.add(row);
      }
    }
    int[] owners = newOwners.build().toArray();
    int[] rows = oldRows.build().toArray();
    String prefix = prefix(feature);
    ByteStrings.write(
        out, prefix + VALUES, rows.length, i -> columns.apply(owners[i]).values().slice(rows[i]));
    ByteStrings.write(
        out,
        prefix + LOCATORS,
        rows.length,
        i -> columns.apply(owners[i]).locators().slice(rows[i]));
    out.putInts(owners).endSection(prefix + OWNERS);
    if (IntStream.range(1, owners.length).anyMatch(i -> owners[i] == owners[i - 1])) {
      out.endSection(prefix + PARTS);
    }
  }

  /** Adds indexes and a plan to a column whose rows are written. */
  static void writeIndexes(SectionWriter out, Feature feature) throws IOException {
    String prefix = prefix(feature);
    Values values = strings(out, prefix, VALUES);
    if (values.rows() == 0) {
      return;
    }
    if (values.rows() >= Math.min(feature.dimension(), FILTER_ROWS)
        && feature.distance() instanceof Embeddable embeddable) {
      FilterBuilder.write(values, embeddable, feature.basis(), out, prefix);
    }
    Sketch sketch = feature.distance().sketch();
    if (sketch != null) {
      Sketches.write(out, prefix, sketch, values);
    }
    if (feature.hasLsh()) {
      LshBuilder.write(values, (EuclideanDistance) feature.distance(), out, prefix);
    }
    Column column = open(out, feature, Planner.UNPLANNED, Arena.ofAuto());
    Planner.Choice choice = Planner.choose(column);
    if (choice.plan() == SearchPlan.TREE) {
      requireNonNull(column.indexes().tree()).get().write(out, prefix);
    }
    out.putDoubles(choice.nanos()).put(choice.plan().name().getBytes(US_ASCII));
    out.endSection(prefix + PLAN);
  }

  /** Takes an arena that lives as long as the sections. */
  static Column open(Sections sections, Feature feature, Arena arena) {
    if (!sections.has(prefix(feature) + PLAN)) {
      return open(sections, feature, Planner.UNPLANNED, null);
    }
    MemorySegment choice = sections.get(prefix(feature) + PLAN);
    String plan = new String(choice.asSlice(Double.BYTES).toArray(BYTE), US_ASCII);
    return open(
        sections,
        feature,
        new Planner.Choice(SearchPlan.valueOf(plan), choice.get(DOUBLE, 0)),
        arena);
  }

  /** Without an arena, the column has no sketches: it will be rewritten before one would pay. */
  private static Column open(
      Sections sections, Feature feature, Planner.Choice choice, @Nullable Arena arena) {
    String prefix = prefix(feature);
    Values values = strings(sections, prefix, VALUES);
    // A tree that is not the column's plan is not stored, but built if a query asks for it.
    Supplier<VpTree> tree =
        values.rows() > 0 && feature.distance() instanceof MetricDistance metric
            ? Suppliers.memoize(
                () ->
                    choice.plan() == SearchPlan.TREE
                        ? VpTree.read(sections, prefix, metric)
                        : VpTreeBuilder.build(values, metric))
            : null;
    FilterIndex filter =
        FilterIndex.read(sections, prefix, values.rows(), feature.distance(), feature.basis());
    return new Column(
        feature.distance(),
        values,
        sections.get(prefix + OWNERS),
        strings(sections, prefix, LOCATORS),
        sections.has(prefix + PARTS),
        new Indexes(
            tree,
            filter == null ? null : new StoredFilter(filter),
            LshIndex.read(sections, prefix, values.rows(), feature.distance()),
            arena == null ? null : new Sketches(sections, prefix, values, arena)),
        choice);
  }

  private static Values strings(Sections sections, String prefix, String name) {
    int rows = (int) (sections.get(prefix + OWNERS).byteSize() / Integer.BYTES);
    return ByteStrings.read(sections, prefix + name, rows);
  }
}
