package akin.common.filter;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Regular expressions in the syntax of RE2, compiled once and not for each item as CEL would. */
final class Regexes {
  /** The most characters in an expression, and instructions in its program. */
  static final int SIZE = 2_000;

  /** RE2/J writes counted repeats out in full before we can ask their size. */
  private static final int UNROLLED = 1_000_000;

  private static final Pattern REPEAT = Pattern.compile("(\\)|\\\\E)?\\{(?:\\d+,)?(\\d+),?\\}");

  private static final LoadingCache<String, Optional<Pattern>> COMPILED =
      Caffeine.newBuilder().maximumSize(Syntax.OPERATIONS).executor(Runnable::run).build(Regexes::load);

  private Regexes() {}

  /** Says what is wrong with an expression, if anything. */
  static @Nullable String fault(String regex) {
    try {
      return COMPILED.get(regex).isPresent()
          ? null
          : "the regular expression is too large; the limit is %d terms, with repeats written out"
              .formatted(SIZE);
    } catch (PatternSyntaxException e) {
      return "bad regular expression: %s: %s".formatted(e.getDescription(), e.getPattern());
    }
  }

  /** An expression taken from an attribute may be malformed, which CEL takes as an error. */
  static boolean find(String regex, String text, Budget budget) {
    Pattern pattern = COMPILED.get(regex).orElseThrow(Budget.Spent::new);
    budget.spend((text.length() + 100L) * pattern.programSize());
    return pattern.matcher(text).find();
  }

  /** Returns nothing for an expression that is too large. */
  private static Optional<Pattern> load(String regex) {
    return regex.length() > SIZE || unrolled(regex) > UNROLLED
        ? Optional.empty()
        : Optional.of(Pattern.compile(regex)).filter(pattern -> pattern.programSize() <= SIZE);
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
