package akin.cli.files;

import akin.v1.AttributeValue;
import akin.v1.Item;
import java.util.List;

/**
 * A column that holds an attribute. The first rows settle its type, so that a filter finds "12345"
 * beside "01234", and 2 beside 2.5.
 */
record AttributeColumn(String name, int column, boolean isText, boolean isReal) {
  static AttributeColumn of(String name, int column, List<Cells> sample) {
    List<AttributeValue> values =
        sample.stream()
            .map(row -> row.get(column))
            .filter(cell -> !Numbers.isMissing(cell))
            .map(Attributes::parse)
            .toList();
    return new AttributeColumn(
        name,
        column,
        values.stream().anyMatch(AttributeValue::hasText),
        values.stream().anyMatch(AttributeValue::hasNumber));
  }

  /** Sets the attribute, unless its cell is empty or, among numbers, says "NaN" or the like. */
  void fill(Item.Builder item, Cells row) {
    String cell = row.get(column);
    if (isText ? cell.isEmpty() : Numbers.isMissing(cell)) {
      return;
    }
    AttributeValue value = isText ? Attributes.text(cell) : Attributes.parse(cell);
    item.putAttributes(
        name,
        isReal && value.hasInteger()
            ? value.toBuilder().setNumber((double) value.getInteger()).build()
            : value);
  }
}
