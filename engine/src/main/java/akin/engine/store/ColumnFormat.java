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
import akin.engine.tree.VpTree;
import akin.engine.tree.VpTreeBuilder;
import java.io.IOException;

/** Builds and opens the indexes of a stored column: those that its distance allows. */
final class ColumnFormat {
  static final String VECTORS = "vectors";
  static final String OWNERS = "owners";
  private static final String PLAN = "plan";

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
      if (metric instanceof EuclideanDistance euclidean) {
        FilterBuilder.write(vectors, euclidean, feature.basis(), out, prefix);
      }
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
    VpTree tree = null;
    FilterIndex filter = null;
    if (vectors.rows() > 0 && feature.distance() instanceof MetricDistance metric) {
      tree = new VpTree(sections, prefix, metric);
      if (metric instanceof EuclideanDistance euclidean) {
        filter = new FilterIndex(sections, prefix, vectors.rows(), euclidean, feature.basis());
      }
    }
    return new Column(
        feature.distance(), vectors, sections.get(prefix + OWNERS), tree, filter, plan);
  }
}
