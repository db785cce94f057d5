package akin.cli.output;

import akin.v1.Explanation;
import akin.v1.PlanExplanation;
import akin.v1.ShardExplanation;
import akin.v1.Stage;
import java.io.PrintWriter;
import java.util.Locale;

/** Prints what a search did, for people: for each shard and plan, where its rows went. */
final class ExplanationTable {
  private ExplanationTable() {}

  static void print(PrintWriter out, Explanation explanation) {
    long rows = 0;
    long distances = 0;
    for (ShardExplanation shard : explanation.getShardsList()) {
      out.printf(
          "%nShard %s (%s): %s, %s%n",
          shard.getShard(),
          Text.printable(shard.getNode()),
          Text.count(shard.getRoundTrips(), "round trip"),
          time(shard.getSeconds()));
      for (PlanExplanation plan : shard.getPlansList()) {
        print(out, plan);
        rows += plan.getRows();
      }
      distances += shard.getDistances();
    }
    out.printf(
        "%nIn all: %s for %s%s, in %s.%n",
        Text.count(distances, "true distance"),
        Text.count(rows, "row"),
        rows == 0 || distances > rows ? "" : " (" + percent(distances, rows) + ")",
        time(explanation.getSeconds()));
  }

  private static void print(PrintWriter out, PlanExplanation plan) {
    out.printf(
        "  %s: %s in %s%n",
        Text.printable(plan.getPlan()),
        Text.count(plan.getRows(), "row"),
        Text.count(plan.getSegments(), "segment"));
    for (Stage stage : plan.getStagesList()) {
      printLine(out, stage.getPruned(), plan, "pruned: " + Text.printable(stage.getName()));
    }
    printLine(
        out,
        plan.getDistances(),
        plan,
        plan.getDistances() == 1 ? "true distance" : "true distances");
  }

  private static void printLine(PrintWriter out, long count, PlanExplanation plan, String what) {
    out.printf(Locale.ROOT, "  %,13d  %7s  %s%n", count, percent(count, plan.getRows()), what);
  }

  /** A sum takes several distances for an item, which is no share of the items. */
  private static String percent(long part, long whole) {
    return whole == 0 || part > whole
        ? ""
        : String.format(Locale.ROOT, "%.2f%%", 100.0 * part / whole);
  }

  private static String time(double seconds) {
    return seconds < 1
        ? String.format(Locale.ROOT, "%.2f ms", 1000 * seconds)
        : String.format(Locale.ROOT, "%.2f s", seconds);
  }
}
