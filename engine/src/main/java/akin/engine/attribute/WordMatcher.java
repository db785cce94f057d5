package akin.engine.attribute;

/** Matches the items that have a keyword, or else all the others. */
final class WordMatcher implements Matcher {
  private final Column column;
  private final int rank;
  private final boolean wanted;
  private final Members members;

  WordMatcher(Column column, int rank, boolean wanted) {
    this.column = column;
    this.rank = rank;
    this.wanted = wanted;
    this.members = column.members(rank);
  }

  @Override
  public boolean test(int ordinal) {
    return members.bit(ordinal) == (wanted ? 1 : 0);
  }

  @Override
  public int keep(int[] ordinals, int count) {
    int flip = wanted ? 0 : 1;
    for (int i = 0; i < count; i++) {
      ordinals[i] |= (members.bit(ordinals[i]) ^ flip) - 1;
    }
    return Matcher.compact(ordinals, count);
  }

  @Override
  public int most() {
    int count = column.count(rank, rank + 1);
    return wanted ? count : column.items() - count;
  }

  @Override
  public boolean isIndexed() {
    return true;
  }

  @Override
  public int[] candidates() {
    int[] ordinals = new int[most()];
    if (wanted) {
      column.copyPostings(rank, rank + 1, ordinals, 0);
    } else {
      members.copyOthers(ordinals);
    }
    return ordinals;
  }
}
