package akin.cli.files;

import static com.google.common.base.Preconditions.checkArgument;

import akin.common.Errors;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import org.jspecify.annotations.Nullable;

/** Numbers as programs and people write them. */
public final class Numbers {
  private static final CharMatcher BRACKETS = CharMatcher.anyOf("[](), \t\r\n");
  private static final Splitter COMMAS = Splitter.on(',').trimResults();
  static final Splitter BLANKS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  private Numbers() {}

  /** Returns the number in a trimmed text: NaN if it is missing, and null if the text is a word. */
  static @Nullable Double tryParse(String text) {
    char last = text.isEmpty() ? ' ' : text.charAt(text.length() - 1);
    // Java alone would also take "3d" and "5F".
    if (last == '.' || (last >= '0' && last <= '9')) {
      try {
        return Double.parseDouble(text);
      } catch (NumberFormatException e) {
        return null;
      }
    }
    return switch (Ascii.toLowerCase(text)) {
      case "", "nan", "na", "n/a", "#n/a", "null" -> Double.NaN;
      case "inf", "+inf", "infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      case "false" -> 0.0;
      case "true" -> 1.0;
      default -> null;
    };
  }

  static boolean isMissing(String text) {
    Double number = tryParse(text);
    return number != null && number.isNaN();
  }

  /**
   * Takes numbers between commas or, if there is no comma, between blanks; in brackets or not.
   *
   * @param source what to call the text in an error
   */
  public static double[] list(String text, String source) {
    String numbers = BRACKETS.trimFrom(text);
    checkArgument(!numbers.isEmpty(), "%s has no numbers; write them as 1,2.5,-3", source);
    return (numbers.contains(",") ? COMMAS : BLANKS)
        .splitToStream(numbers)
        .mapToDouble(
            word -> {
              Double number = word.isEmpty() ? null : tryParse(word);
              checkArgument(
                  number != null,
                  "%s has %s where a number should be; write it as 1,2.5,-3",
                  source,
                  Errors.quote(word));
              return number;
            })
        .toArray();
  }
}
