package akin.common.filter;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Regular expressions in the syntax of RE2, compiled once and not for each item as CEL would. */
final class Regexes {
  private static final LoadingCache<String, Pattern> COMPILED =
      Caffeine.newBuilder()
          .maximumSize(Syntax.OPERATIONS)
          .executor(Runnable::run)
          .build(RegexLimits::compile);

  private Regexes() {}

  /** Says what is wrong with an expression, if anything. */
  static @Nullable String fault(String regex) {
    try {
      Pattern _ = COMPILED.get(regex);
      return null;
    } catch (PatternSyntaxException e) {
      return "bad regular expression: %s: %s".formatted(e.getDescription(), e.getPattern());
    } catch (Refusal e) {
      return e.getMessage();
    }
  }

  /** An expression taken from an attribute may be malformed, which CEL takes as an error. */
  static boolean find(String regex, String text, Budget budget) {
    Pattern pattern = COMPILED.get(regex);
    budget.spend((text.length() + 100L) * pattern.programSize());
    return pattern.matcher(text).find();
  }
}
