package akin.common.filter;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/** Regular expressions in the syntax of RE2, compiled once and not for each item as CEL would. */
final class Regexes {
  /** The most characters in an expression, and instructions in its program. */
  static final int SIZE = 2_000;

  /** RE2/J writes counted repeats out in full before we can ask their size. */
  private static final int UNROLLED = 1_000_000;

  private static final Pattern REPEAT = Pattern.compile("(\\)|\\\\E)?\\{(?:\\d+,)?(\\d+),?\\}");

  private static final LoadingCache<String, Pattern> COMPILED =
      Caffeine.newBuilder().maximumSize(256).executor(Runnable::run).build(Regexes::load);

  private Regexes() {}

  /** Throws IllegalArgumentException if an expression is malformed or too large. */
  static Pattern compile(String regex) {
    return COMPILED.get(regex);
  }

  static boolean find(String regex, String text, Budget budget) {
    Pattern pattern = compile(regex);
    budget.spend((text.length() + 100L) * pattern.programSize());
    return pattern.matcher(text).find();
  }

  private static Pattern load(String regex) {
    if (regex.length() <= SIZE && unrolled(regex) <= UNROLLED) {
      try {
        Pattern pattern = Pattern.compile(regex);
        if (pattern.programSize() <= SIZE) {
          return pattern;
        }
      } catch (PatternSyntaxException e) {
        throw new IllegalArgumentException(
            "bad regular expression: %s: %s".formatted(e.getDescription(), e.getPattern()), e);
      }
    }
    throw new IllegalArgumentException(
        "the regular expression is too large; the limit is %d terms, with repeats written out"
            .formatted(SIZE));
  }

  /** Bounds the size with repeats written out, as if each repeated group enclosed all the others. */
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
}
