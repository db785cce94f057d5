package akin.engine.store;

import akin.engine.attribute.AttributeIndex;
import akin.engine.attribute.Attributes;
import akin.engine.attribute.Condition;
import akin.engine.attribute.Selection;
import akin.engine.search.Id;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A fixed run of items, numbered by ordinal: a segment, or a write buffer at one moment. */
interface ItemSource {
  int size();

  /** Returns roughly how many bytes the items take. */
  long bytes();

  Id id(int ordinal);

  byte[] payload(int ordinal);

  Attributes attributes(int ordinal);

  /** Returns null if attributes must be tested item by item. */
  @Nullable AttributeIndex attributeIndex();

  default Selection select(Condition condition) {
    return Selection.of(condition, attributeIndex(), size(), this::id, this::attributes);
  }

  Column column(int feature);

  /** Returns the ordinal last written under an id, or -1. */
  int find(Id id);

  /** Returns, in id order, the ordinal last written under each id above {@code after}. */
  Iterator<Integer> inIdOrder(@Nullable Id after);

  /** Returns the owner of the memory that all of this is read from. */
  SharedArena arena();
}
