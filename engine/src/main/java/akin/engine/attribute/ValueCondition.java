package akin.engine.attribute;

import static java.nio.charset.StandardCharsets.UTF_8;

import akin.engine.search.Id;
import java.util.Arrays;
import java.util.List;

/** Holds if an attribute's value is in a set. */
final class ValueCondition extends Condition {
  final String name;
  final ValueSet values;
  private final byte[] utf8Name;

  /** The bytes of a key that decide whether it is in the set. */
  private final int decisive;

  /** The result can be bound only if the set has no {@link ValueSet#doubtful} texts. */
  ValueCondition(String name, ValueSet values) {
    this.name = name;
    this.values = values;
    this.utf8Name = name.getBytes(UTF_8);
    this.decisive = Arrays.stream(values.cuts()).mapToInt(k -> k.bytes().length).max().orElse(1);
  }

  /** Leaves to the items themselves only the long texts that the index cannot decide. */
  static Condition of(String name, ValueSet values) {
    ValueCondition whole = new ValueCondition(name, values);
    if (whole.decisive <= Key.STORED_BYTES) {
      return whole;
    }
    ValueSet doubtful = values.doubtful();
    return any(
        List.of(
            new ValueCondition(name, values.minus(doubtful)),
            all(List.of(new ValueCondition(name, doubtful), opaque(whole::test)))));
  }

  @Override
  public boolean test(Id id, Attributes attributes) {
    AttributeReader reader = new AttributeReader(attributes);
    return values.containsKey(reader.seek(utf8Name) ? reader.key(decisive) : Key.ABSENT);
  }

  @Override
  Matcher bind(AttributeIndex index, Items items) {
    Column column = index.column(name);
    return column == null
        ? new ConstantMatcher(values.containsKey(Key.ABSENT), items.size())
        : RankMatcher.of(column, values);
  }
}
