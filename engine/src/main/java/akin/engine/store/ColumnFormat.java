package akin.engine.store;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.DOUBLE;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import akin.engine.distance.Embeddable;
import akin.engine.distance.EuclideanDistance;
import akin.engine.distance.MetricDistance;
import akin.engine.value.Values;
import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import akin.engine.filter.FilterBuilder;
import akin.engine.filter.FilterIndex;
import akin.engine.lsh.LshBuilder;
import akin.engine.lsh.LshIndex;
import akin.engine.tree.VpTree;
import akin.engine.tree.VpTreeBuilder;
import com.google.common.base.Suppliers;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.function.Supplier;

/** Builds and opens the indexes of a stored column: those that its distance allows. */
final class ColumnFormat {
  static final String VECTORS = "vectors";
  static final String OWNERS = "owners";
  private static final String PLAN = "plan";

  /** With fewer rows than both this and its dimension, a column would be dwarfed by its basis. */
  private static final int FILTER_ROWS = 256;

  private ColumnFormat() {}

  /** Returns what the names of a feature's sections start with. */
  static String prefix(Feature feature) {
    return feature.name() + "/";
  }

  /** Adds indexes and a plan to a column whose vectors and owners are written. */
  static void writeIndexes(SectionWriter out, Feature feature) throws IOException {
    String prefix = prefix(feature);
    Vectors vectors = new Values(out.get(prefix + VECTORS), feature.dimension());

    if (vectors.rows() >= Math.min(feature.dimension(), FILTER_ROWS)
        && feature.distance() instanceof Embeddable embeddable) {
      FilterBuilder.write(vectors, embeddable, feature.basis(), out, prefix);
    }
    if (feature.hasLsh()) {
      LshBuilder.write(vectors, (EuclideanDistance) feature.distance(), out, prefix);
    }
    Column column = open(out, feature, Planner.UNPLANNED);
    Planner.Choice choice = Planner.choose(column);
    if (choice.plan() == SearchPlan.TREE) {
      requireNonNull(column.tree()).get().write(out, prefix);
    }
    out.putDoubles(choice.nanos()).put(choice.plan().name().getBytes(US_ASCII));
    out.endSection(prefix + PLAN);
  }

  static Column open(Sections sections, Feature feature) {
    if (!sections.has(prefix(feature) + PLAN)) {
      return open(sections, feature, Planner.UNPLANNED);
    }
    MemorySegment choice = sections.get(prefix(feature) + PLAN);
    String plan = new String(choice.asSlice(Double.BYTES).toArray(BYTE), US_ASCII);
    return open(
        sections, feature, new Planner.Choice(SearchPlan.valueOf(plan), choice.get(DOUBLE, 0)));
  }

  private static Column open(Sections sections, Feature feature, Planner.Choice choice) {
    String prefix = prefix(feature);
    Vectors vectors = new Values(sections.get(prefix + VECTORS), feature.dimension());
    // A tree that is not the column's plan is not stored, but built if a query asks for it.
    Supplier<VpTree> tree =
        vectors.rows() > 0 && feature.distance() instanceof MetricDistance metric
            ? Suppliers.memoize(
                () ->
                    choice.plan() == SearchPlan.TREE
                        ? VpTree.read(sections, prefix, metric)
                        : VpTreeBuilder.build(vectors, metric))
            : null;
    FilterIndex filter =
        FilterIndex.read(sections, prefix, vectors.rows(), feature.distance(), feature.basis());
    LshIndex lsh = LshIndex.read(sections, prefix, vectors.rows(), feature.distance());
    return new Column(
        feature.distance(),
        vectors,
        sections.get(prefix + OWNERS),
        tree,
        filter == null ? null : new StoredFilter(filter),
        lsh,
        choice);
  }
}
