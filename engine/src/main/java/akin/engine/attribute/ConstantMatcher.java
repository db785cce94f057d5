package akin.engine.attribute;

/** Matches all items, or none. */
record ConstantMatcher(boolean matches, int size) implements Matcher {
  @Override
  public boolean test(int ordinal) {
    return matches;
  }

  @Override
  public int most() {
    return matches ? size : 0;
  }

  @Override
  public boolean isIndexed() {
    return true;
  }

  @Override
  public int[] candidates() {
    return Matcher.every(most());
  }
}
