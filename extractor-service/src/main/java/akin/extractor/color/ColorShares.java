package akin.extractor.color;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a cue such as "60% teal, 20% orange". Commas or "and" part the colours, and a share stands
 * before or after its colour. Colours without one divide what the others leave.
 */
final class ColorShares {
  private static final int MAX_LENGTH = 1_000;
  private static final int MAX_COLORS = 16;
  private static final String EXAMPLE = "\"60% teal, 20% orange\"";

  /** Lets shares such as 66.7% and 33.3% add up. */
  private static final double ROUNDING = 1e-9;

  private static final Splitter ENTRIES =
      Splitter.onPattern("(?i),|\\band\\b").trimResults().omitEmptyStrings();
  private static final String PERCENT = "(?<percent>\\d+(?:\\.\\d+)?)\\s*%";
  private static final List<Pattern> FORMS =
      List.of(
          Pattern.compile(PERCENT + "(?<color>[^%]+)"),
          Pattern.compile("(?<color>[^%]*[^%\\s])\\s+" + PERCENT));

  /** A colour as 0xRRGGBB, and how much of a picture it should cover, from 0 to 1. */
  record Share(int rgb, double share) {}

  private ColorShares() {}

  static List<Share> parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw invalid("the colours have %,d characters; the limit is %,d", text.length(), MAX_LENGTH);
    }
    List<String> entries = ENTRIES.splitToList(text);
    if (entries.isEmpty() || entries.size() > MAX_COLORS) {
      throw invalid("name from 1 to %d colours, as in %s", MAX_COLORS, EXAMPLE);
    }
    List<Share> shares = new ArrayList<>();
    List<Integer> open = new ArrayList<>();
    for (String entry : entries) {
      if (entry.contains("%")) {
        shares.add(share(entry));
      } else {
        open.add(ColorNames.rgb(entry));
      }
    }
    double left = 1 - shares.stream().mapToDouble(Share::share).sum();
    if (left < -ROUNDING) {
      throw invalid("the shares add up to %.1f%%; the most is 100%%", 100 * (1 - left));
    }
    if (left < ROUNDING && !open.isEmpty()) {
      throw invalid("the shares add up to 100%%, which leaves nothing for a colour without one");
    }
    open.forEach(rgb -> shares.add(new Share(rgb, left / open.size())));
    return shares;
  }

  private static Share share(String entry) {
    for (Pattern form : FORMS) {
      Matcher parts = form.matcher(entry);
      if (parts.matches()) {
        return new Share(
            ColorNames.rgb(parts.group("color")), Double.parseDouble(parts.group("percent")) / 100);
      }
    }
    throw invalid(
        "%s is not one colour with a share from 0 to 100%%; write them as in %s",
        Errors.quote(entry), EXAMPLE);
  }
}
