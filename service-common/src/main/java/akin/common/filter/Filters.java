package akin.common.filter;

import akin.engine.attribute.Condition;
import akin.v1.AttributeSchema;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.base.Equivalence;
import java.util.List;

/**
 * Filters, written in the Common Expression Language. Each attribute is a variable, {@code id} is
 * the item's id, and {@code attributes} maps all names to their values. An item matches if the
 * expression is true for it, and so not if it is an error, as where an attribute is missing.
 */
public final class Filters {
  /** Each cache holds about 4,000 short expressions, or 10 of the longest. */
  private static final int CACHE_WEIGHT = 1 << 20;

  private static final int ENTRY_WEIGHT = 200;

  private record Use(String expression, Equivalence.Wrapper<List<AttributeSchema>> schema) {
    int weight() {
      return ENTRY_WEIGHT + expression.length() + schema.get().size();
    }
  }

  private static final LoadingCache<String, Condition> COMPILED =
      Caffeine.newBuilder()
          .maximumWeight(CACHE_WEIGHT)
          .weigher((String expression, Condition _) -> ENTRY_WEIGHT + expression.length())
          .executor(Runnable::run)
          .build(expression -> Translation.of(Syntax.parse(expression)));

  private static final LoadingCache<Use, Boolean> CHECKED =
      Caffeine.newBuilder()
          .maximumWeight(CACHE_WEIGHT)
          .weigher((Use use, Boolean _) -> use.weight())
          .executor(Runnable::run)
          .build(
              use -> {
                TypeCheck.run(Syntax.parse(use.expression()), use.schema().get());
                return true;
              });

  private Filters() {}

  /**
   * Returns an expression's condition, whatever types the attributes have. Testing it throws {@link
   * IllegalArgumentException} for an item that costs too much.
   *
   * @throws IllegalArgumentException if the expression is malformed or beyond a limit
   */
  public static Condition compile(String expression) {
    return COMPILED.get(expression);
  }

  /**
   * Checks an expression against a collection's attributes. That is quick if it has passed before
   * with the same instance of the list.
   *
   * @throws IllegalArgumentException with one line that says what to fix
   */
  public static void check(String expression, List<AttributeSchema> attributes) {
    Boolean _ = CHECKED.get(new Use(expression, Equivalence.identity().wrap(attributes)));
  }
}
