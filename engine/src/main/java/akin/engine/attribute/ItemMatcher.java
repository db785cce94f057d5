package akin.engine.attribute;

/** Reads each item that it is asked about. */
record ItemMatcher(Condition condition, Items items) implements Matcher {
  @Override
  public boolean test(int ordinal) {
    return condition.test(items.ids().apply(ordinal), items.attributes().apply(ordinal));
  }

  @Override
  public int most() {
    return items.size();
  }

  @Override
  public boolean isIndexed() {
    return false;
  }

  @Override
  public int[] candidates() {
    return Matcher.every(items.size());
  }
}
