package akin.cli;

import akin.v1.BatchSearchResponse;
import akin.v1.Hit;
import com.google.gson.JsonPrimitive;
import java.io.PrintWriter;
import java.util.Locale;

/** Prints the answers to queries as they arrive: a table for people, or a line of JSON each. */
final class Answers {
  private final PrintWriter out;
  private final boolean json;
  private long rank;

  Answers(PrintWriter out, boolean json) {
    this.out = out;
    this.json = json;
  }

  /** Prints a run of an answer; for people, under its heading unless that is empty. */
  void print(BatchSearchResponse run, String heading) {
    if (rank == 0) {
      out.print(
          json
              ? "{\"hits\":["
              : heading.isEmpty() ? "" : Text.printable(heading) + System.lineSeparator());
    }
    for (Hit hit : run.getHitsList()) {
      if (json) {
        out.print(
            (rank > 0 ? "," : "")
                + "{\"id\":"
                + new JsonPrimitive(hit.getId())
                + ",\"distance\":"
                + hit.getDistance()
                + "}");
      } else {
        out.printf(
            Locale.ROOT,
            "%4d  %11.6g  %s%n",
            rank + 1,
            hit.getDistance(),
            Text.printable(hit.getId()));
      }
      rank++;
    }
    if (run.getLast()) {
      if (json || rank == 0) {
        out.println(json ? "],\"exact\":" + run.getExact() + "}" : "No hits.");
      }
      rank = 0;
    }
  }
}
