package akin.engine.attribute;

import akin.engine.search.Id;
import java.util.function.BiPredicate;

/** A predicate of which the index knows nothing. */
final class OpaqueCondition extends Condition {
  private final BiPredicate<Id, Attributes> predicate;

  OpaqueCondition(BiPredicate<Id, Attributes> predicate) {
    this.predicate = predicate;
  }

  @Override
  public boolean test(Id id, Attributes attributes) {
    return predicate.test(id, attributes);
  }

  @Override
  boolean isCostly() {
    return true;
  }

  @Override
  Matcher bind(AttributeIndex index, Items items) {
    return new ItemMatcher(this, items);
  }
}
