package akin.engine.attribute;

import static java.nio.charset.StandardCharsets.UTF_8;

import akin.engine.search.Id;
import java.util.List;

/** Holds for the items that have a keyword, or else for all the others. */
final class WordCondition extends Condition {
  private final String name;
  private final byte[] utf8Name;
  private final byte[] word;
  private final Key key;
  private final boolean wanted;

  WordCondition(String name, String word, boolean wanted) {
    this.name = name;
    this.utf8Name = name.getBytes(UTF_8);
    this.word = word.getBytes(UTF_8);
    this.key = Key.word(this.word, 0, this.word.length);
    this.wanted = wanted;
  }

  @Override
  public boolean test(Id id, Attributes attributes) {
    AttributeReader reader = new AttributeReader(attributes);
    if (reader.seek(utf8Name)) {
      while (reader.nextWord()) {
        if (reader.wordIs(word)) {
          return wanted;
        }
      }
    }
    return !wanted;
  }

  @Override
  Matcher bind(AttributeIndex index, Items items) {
    Column column = index.column(name);
    int rank = column == null ? -1 : column.search(key, 0);
    if (column == null || rank < 0) {
      return new ConstantMatcher(!wanted, items.size());
    }
    Matcher byKey = new WordMatcher(column, rank, wanted);
    if (key.bytes().length < Key.STORED_BYTES) {
      return byKey;
    }
    // Other words may have been cut to the same key.
    List<Matcher> parts = List.of(byKey, new ItemMatcher(this, items));
    return wanted ? AllMatcher.of(parts, items.size()) : AnyMatcher.of(parts, items.size());
  }
}
