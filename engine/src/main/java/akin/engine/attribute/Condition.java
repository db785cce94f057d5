package akin.engine.attribute;

import akin.engine.search.Id;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * An immutable, thread-safe predicate on an item. The index answers all parts but the opaque ones.
 * There is no negation: an item that lacks an attribute may fail a test and its opposite too, so
 * the caller states the opposite of each part.
 */
public abstract sealed class Condition
    permits ValueCondition, WordCondition, OpaqueCondition, Junction {
  Condition() {}

  /** Holds if an attribute's value, or its absence, is in a set. */
  public static Condition valueIn(String name, ValueSet values) {
    return ValueCondition.of(name, values);
  }

  /** Holds if an attribute is a list of keywords that has a word. */
  public static Condition hasWord(String name, String word) {
    return new WordCondition(name, word, true);
  }

  /** Holds if an attribute is a list of keywords that lacks a word. */
  public static Condition lacksWord(String name, String word) {
    return all(List.of(valueIn(name, ValueSet.LISTS), new WordCondition(name, word, false)));
  }

  /** Takes a thread-safe predicate, which is asked only where the other parts leave a doubt. */
  public static Condition opaque(BiPredicate<Id, Attributes> predicate) {
    return new OpaqueCondition(predicate);
  }

  /** Holds if every part does, and so if there are none. */
  public static Condition all(List<Condition> parts) {
    return Junction.of(true, parts);
  }

  /** Holds if some part does. */
  public static Condition any(List<Condition> parts) {
    return Junction.of(false, parts);
  }

  public abstract boolean test(Id id, Attributes attributes);

  /** Tells whether an opaque predicate is among the parts. */
  boolean isCostly() {
    return false;
  }

  /** Looks the constants up in an index of the items. */
  abstract Matcher bind(AttributeIndex index, Items items);
}
