package akin.engine.attribute;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.Stream;

/**
 * An immutable set of values that an attribute may have, which may include having none. The
 * factories take a String, Long, Double or Boolean, but not NaN. Integers and reals compare by
 * their exact values, texts by their code points, and false is below true.
 */
public final class ValueSet {
  public static final ValueSet ABSENT = between(Key.ABSENT, Key.ABSENT.next());
  public static final ValueSet PRESENT = between(Key.ABSENT.next(), Key.LIST.next());
  public static final ValueSet LISTS = between(Key.LIST, Key.LIST.next());

  private final ImmutableRangeSet<Key> ranges;

  /** Each range's first key, and the first key after it. */
  private final Key[] cuts;

  private ValueSet(ImmutableRangeSet<Key> ranges) {
    this.ranges = ranges;
    this.cuts =
        ranges.asRanges().stream()
            .flatMap(range -> Stream.of(range.lowerEndpoint(), range.upperEndpoint()))
            .toArray(Key[]::new);
  }

  public static ValueSet of(Collection<?> values) {
    return unionOf(values.stream().map(Key::of).map(key -> Range.closedOpen(key, key.next())));
  }

  /**
   * Returns all that can be compared with a value: the texts, the flags, or the numbers and NaN.
   */
  public static ValueSet typeOf(Object value) {
    return unionOf(Stream.of(withPrefix(Key.of(value).prefix(1))));
  }

  public static ValueSet below(Object value, boolean inclusive) {
    Key key = Key.of(value);
    return between(key.prefix(1), inclusive ? key.next() : key);
  }

  public static ValueSet above(Object value, boolean inclusive) {
    Key key = Key.of(value);
    Key end = value instanceof Number ? Key.NAN : key.prefix(1).afterPrefix();
    return between(inclusive ? key : key.next(), end);
  }

  public static ValueSet startingWith(String prefix) {
    return unionOf(Stream.of(withPrefix(Key.of(prefix))));
  }

  public ValueSet minus(ValueSet other) {
    return new ValueSet(ranges.difference(other.ranges));
  }

  public boolean contains(Object value) {
    return containsKey(Key.of(value));
  }

  boolean containsKey(Key key) {
    int found = Arrays.binarySearch(cuts, key);
    int cutsPassed = found >= 0 ? found + 1 : -found - 1;
    return cutsPassed % 2 == 1;
  }

  /**
   * Returns the keys at which the set starts and stops by turns. The caller must not change them.
   */
  Key[] cuts() {
    return cuts;
  }

  /**
   * Returns the texts that the index cannot place inside or outside this set, since they agree with
   * one of its limits in all the bytes that it keeps.
   */
  ValueSet doubtful() {
    return unionOf(
        Arrays.stream(cuts)
            .filter(cut -> cut.bytes().length > Key.STORED_BYTES)
            .map(cut -> withPrefix(cut.prefix(Key.STORED_BYTES))));
  }

  static ValueSet union(Collection<ValueSet> sets) {
    return unionOf(sets.stream().flatMap(set -> set.ranges.asRanges().stream()));
  }

  static ValueSet intersection(Collection<ValueSet> sets) {
    ValueSet all = ValueSet.between(Key.ABSENT, Key.LIST.next());
    return all.minus(union(sets.stream().map(all::minus).toList()));
  }

  private static ValueSet between(Key from, Key to) {
    return unionOf(Stream.of(Range.closedOpen(from, to)));
  }

  private static Range<Key> withPrefix(Key prefix) {
    return Range.closedOpen(prefix, prefix.afterPrefix());
  }

  private static ValueSet unionOf(Stream<Range<Key>> ranges) {
    return new ValueSet(ImmutableRangeSet.unionOf(ranges.toList()));
  }
}
