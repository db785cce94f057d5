package akin.common.filter;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps from RE2/J the expressions on which it would run out of memory, stack or time. */
final class RegexLimits {
  /** The most characters in an expression, and instructions in its program. */
  private static final int SIZE = 2_000;

  /** RE2/J writes counted repeats out in full before we can ask their size. */
  private static final int UNROLLED = 1_000_000;

  private static final Pattern REPEAT = Pattern.compile("(\\)|\\\\E)?\\{(?:\\d+,)?(\\d+),?}");
  private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[msU]*+i");
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\(?:x\\{0*(\\p{XDigit}{1,6})}|(.))");

  /**
   * Old Cyrillic letters, or a range across them. RE2/J 1.8 never ends its search for their cases.
   */
  private static final Pattern UNFOLDABLE =
      Pattern.compile("[\\x{1c80}-\\x{1c88}]|[\\x00-\\x{1c7f}]-[^\\x00-\\x{1c7f}]");

  private RegexLimits() {}

  /** Throws a {@link Refusal} for an expression beyond the limits. */
  static com.google.re2j.Pattern compile(String regex) {
    if (regex.length() > SIZE || unrolled(regex) > UNROLLED) {
      throw tooLarge();
    }
    if (IGNORES_CASE.matcher(regex).find() && UNFOLDABLE.matcher(unescaped(regex)).find()) {
      throw new Refusal(
          "a regular expression with (?i) cannot have U+1C80 to U+1C88, or a range across them");
    }
    com.google.re2j.Pattern pattern = com.google.re2j.Pattern.compile(regex);
    if (pattern.programSize() > SIZE) {
      throw tooLarge();
    }
    return pattern;
  }

  private static Refusal tooLarge() {
    return new Refusal(
        "the regular expression is too large; the limit is %d terms, with repeats written out"
            .formatted(SIZE));
  }

  /**
   * Bounds the size with repeats written out, as if each repeated group enclosed all the others.
   */
  private static double unrolled(String regex) {
    double groups = 1;
    double single = 1;
    for (Matcher repeat = REPEAT.matcher(regex); repeat.find(); ) {
      double count = Math.clamp(Double.parseDouble(repeat.group(2)), 1, 1000);
      if (repeat.group(1) == null) {
        single = Math.max(single, count);
      } else {
        groups *= count;
      }
    }
    return regex.length() * groups * single;
  }

  private static String unescaped(String regex) {
    return ESCAPE
        .matcher(regex)
        .replaceAll(
            escape ->
                escape.group(1) == null
                    ? "$2"
                    : Matcher.quoteReplacement(
                        Character.toString(
                            Math.min(Integer.parseInt(escape.group(1), 16), 0xffff))));
  }
}
