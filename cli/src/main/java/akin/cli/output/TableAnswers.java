package akin.cli.output;

import akin.v1.BatchSearchResponse;
import akin.v1.Box;
import akin.v1.Certificate;
import akin.v1.Hit;
import akin.v1.Locator;
import akin.v1.Share;
import com.google.common.base.Joiner;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Prints answers for people: a line for each hit, and one below it for each feature's share. */
public final class TableAnswers implements Answers {
  /** Keeps a bound true when it is cut to the digits that are shown. */
  private static final MathContext ROUND_DOWN = new MathContext(6, RoundingMode.FLOOR);

  private final PrintWriter out;
  private final boolean paged;
  private final boolean shares;
  private boolean started;
  private long rank;

  /** Shows only the hits. */
  public TableAnswers(PrintWriter out) {
    this(out, false, false);
  }

  /** Takes whether to end each answer with the way to its next page, and to show shares. */
  public TableAnswers(PrintWriter out, boolean paged, boolean shares) {
    this.shares = shares;
    this.out = out;
    this.paged = paged;
  }

  @Override
  public void print(BatchSearchResponse run, Caption caption) {
    if (!started) {
      rank = 0;
      if (!caption.heading().isEmpty()) {
        out.println(Text.printable(caption.heading()) + ":");
      }
    }
    run.getHitsList().forEach(this::printHit);
    started = !run.getLast();
    if (run.getLast()) {
      finish(run);
    }
  }

  @Override
  public void print(long count, Caption caption) {
    out.println(
        (caption.heading().isEmpty() ? "" : Text.printable(caption.heading()) + ": ") + count);
  }

  private void printHit(Hit hit) {
    printLine(
        Long.toString(++rank),
        hit.getDistance(),
        hit.getId()
            + place(hit.getLocator())
            + (hit.hasGroup() ? "  in group " + Json.plain(hit.getGroup()) : ""));
    for (Share share : shares ? hit.getSharesList() : List.<Share>of()) {
      printLine(
          "",
          share.getShare(),
          "  from %s: distance %s, weight %s%s"
              .formatted(
                  share.getFeature(),
                  Text.digits(share.getDistance()),
                  Text.digits(share.getWeight()),
                  place(share.getLocator())));
    }
  }

  private void printLine(String number, double distance, String words) {
    out.printf("%4s  %11s  %s%n", number, Text.digits(distance), Text.printable(words));
  }

  private static String place(Locator locator) {
    Box box = locator.getBox();
    return switch (locator.getPlaceCase()) {
      case SECONDS -> String.format(Locale.ROOT, "  at %.3f s", locator.getSeconds());
      case OFFSET -> "  at offset " + locator.getOffset();
      case PAGE -> "  on page " + locator.getPage();
      case BOX ->
          "  at x %s, y %s, width %s, height %s"
              .formatted(box.getX(), box.getY(), box.getWidth(), box.getHeight());
      case PLACE_NOT_SET -> "";
    };
  }

  private void finish(BatchSearchResponse run) {
    if (run.getStale()) {
      out.println("This may lack the latest writes.");
    }
    if (run.getMissingShardsCount() > 0) {
      out.printf(
          "Partial: shard%s %s did not answer.%n",
          run.getMissingShardsCount() > 1 ? "s" : "",
          Joiner.on(", ").join(run.getMissingShardsList()));
    } else if (rank == 0) {
      out.println("No hits.");
    } else if (!run.getExact()) {
      out.println(sentence(run.getCertificate()));
    } else if (paged) {
      String token = run.getNextPageToken();
      out.println(token.isEmpty() ? "No more hits." : "Next page: --page " + token);
    }
    if (run.hasExplanation()) {
      ExplanationTable.print(out, run.getExplanation());
    }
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
            ? "; no other item is nearer than "
                + Text.digits(BigDecimal.valueOf(bound).round(ROUND_DOWN).doubleValue())
            : "";
    return "Approximate: " + hits + " proven" + others + ".";
  }
}
