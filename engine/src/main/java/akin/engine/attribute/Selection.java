package akin.engine.attribute;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.search.Id;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One condition over the items of one segment or write buffer, for one thread. Making it only looks
 * up the condition's constants; no work is done for an item until it is asked for.
 */
public final class Selection {
  private final Matcher matcher;

  private Selection(Matcher matcher) {
    this.matcher = matcher;
  }

  /** Selects among the ordinals below a size. Without an index, each item is read to be tested. */
  public static Selection of(
      Condition condition,
      @Nullable AttributeIndex index,
      int size,
      IntFunction<Id> ids,
      IntFunction<Attributes> attributes) {
    Items items = new Items(size, ids, attributes);
    if (index == null) {
      return new Selection(new ItemMatcher(condition, items));
    }
    checkArgument(index.items() == size, "the index has %s items, not %s", index.items(), size);
    return new Selection(condition.bind(index, items));
  }

  public boolean test(int ordinal) {
    return matcher.test(ordinal);
  }

  /** Returns an upper bound on the number of matches. It is the size if nothing better is known. */
  public int most() {
    return matcher.most();
  }

  /** Returns a new array of the matches, in any order, in time that follows {@link #most}. */
  public int[] matches() {
    int[] candidates = matcher.candidates();
    return matcher.isIndexed() ? candidates : matcher.among(candidates);
  }
}
