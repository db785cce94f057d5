package akin.engine.distance.series;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Sakoe-Chiba band. Its share is a decimal, since in binary 7% of 100 is more than 7. */
record Band(BigDecimal share) {
  private static final Pattern PERCENT = Pattern.compile("(\\d{1,20}\\.?|\\d{0,20}\\.\\d{1,30})%?");

  static Band parse(String percent) {
    Matcher matcher = PERCENT.matcher(percent);
    BigDecimal share = matcher.matches() ? new BigDecimal(matcher.group(1)).movePointLeft(2) : null;
    checkArgument(
        share != null && share.compareTo(BigDecimal.ONE) <= 0,
        "the band of dtw must be a percentage from 0 to 100, as in dtw:5, not \"%s\"",
        percent);
    return new Band(share);
  }

  /**
   * Returns how far the positions of paired points may differ, in series of these lengths. It is
   * rounded up, which gives the error rates of the UCR archive.
   */
  int radius(int one, int other) {
    int longer = Math.max(one, other);
    int radius =
        share.multiply(BigDecimal.valueOf(longer)).setScale(0, RoundingMode.CEILING).intValue();
    return Math.clamp(radius, Math.abs(one - other), longer - 1);
  }
}
