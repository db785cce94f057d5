package akin.cli;

import akin.v1.BatchSearchResponse;
import akin.v1.Certificate;
import akin.v1.Hit;
import com.google.gson.JsonPrimitive;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Prints the answers to queries as they arrive: a table for people, or a line of JSON each. */
final class Answers {
  /** Keeps a bound true when it is cut to the digits that are shown. */
  private static final MathContext ROUND_DOWN = new MathContext(6, RoundingMode.FLOOR);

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
      if (json) {
        out.println(
            "],\"exact\":"
                + run.getExact()
                + (run.getExact() ? "" : keys(run.getCertificate()))
                + "}");
      } else if (rank == 0) {
        out.println("No hits.");
      } else if (!run.getExact()) {
        out.println(sentence(run.getCertificate()));
      }
      rank = 0;
    }
  }

  /** JSON has no infinities. */
  private static String keys(Certificate certificate) {
    double bound = certificate.getUnseenBound();
    return ",\"unseenBound\":"
        + (Double.isFinite(bound) ? Double.toString(bound) : "null")
        + ",\"provenCount\":"
        + certificate.getProvenCount();
  }

  private String sentence(Certificate certificate) {
    int proven = certificate.getProvenCount();
    double bound = certificate.getUnseenBound();
    String hits =
        proven == 0
            ? "no hit is"
            : proven == rank
                ? "every hit is"
                : proven == 1 ? "the first hit is" : "the first " + proven + " hits are";
    String others =
        Double.isFinite(bound)
            ? String.format(
                Locale.ROOT,
                "; no other item is nearer than %.6g",
                BigDecimal.valueOf(bound).round(ROUND_DOWN).doubleValue())
            : "";
    return "Approximate: " + hits + " proven" + others + ".";
  }
}
