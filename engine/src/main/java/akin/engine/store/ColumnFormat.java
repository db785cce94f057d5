package akin.engine.store;

import static akin.engine.kernel.Layouts.BYTE;
import static java.nio.charset.StandardCharsets.US_ASCII;

import akin.engine.distance.EuclideanDistance;
import akin.engine.distance.MetricDistance;
import akin.engine.distance.Vectors;
import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import akin.engine.filter.FilterBuilder;
import akin.engine.filter.FilterIndex;
import akin.engine.lsh.LshBuilder;
import akin.engine.lsh.LshIndex;
import akin.engine.tree.VpTree;
import akin.engine.tree.VpTreeBuilder;
import java.io.IOException;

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
    Vectors vectors = new Vectors(out.get(prefix + VECTORS), feature.dimension());
    if (vectors.rows() > 0 && feature.distance() instanceof MetricDistance metric) {
      VpTreeBuilder.write(vectors, metric, out, prefix);
    }
    if (vectors.rows() >= Math.min(feature.dimension(), FILTER_ROWS)
        && feature.distance() instanceof EuclideanDistance euclidean) {
      FilterBuilder.write(vectors, euclidean, feature.basis(), out, prefix);
    }
    if (feature.hasLsh()) {
      LshBuilder.write(vectors, (EuclideanDistance) feature.distance(), out, prefix);
    }
    SearchPlan plan = Planner.choose(open(out, feature, SearchPlan.SCAN));
    out.put(plan.name().getBytes(US_ASCII)).endSection(prefix + PLAN);
  }

  static Column open(Sections sections, Feature feature) {
    byte[] plan = sections.get(prefix(feature) + PLAN).toArray(BYTE);
    return open(sections, feature, SearchPlan.valueOf(new String(plan, US_ASCII)));
  }

  private static Column open(Sections sections, Feature feature, SearchPlan plan) {
    String prefix = prefix(feature);
    Vectors vectors = new Vectors(sections.get(prefix + VECTORS), feature.dimension());
    VpTree tree = VpTree.read(sections, prefix, feature.distance());
    FilterIndex filter =
        FilterIndex.read(sections, prefix, vectors.rows(), feature.distance(), feature.basis());
    LshIndex lsh = LshIndex.read(sections, prefix, vectors.rows(), feature.distance());
    return new Column(
        feature.distance(), vectors, sections.get(prefix + OWNERS), tree, filter, lsh, plan);
  }
}
