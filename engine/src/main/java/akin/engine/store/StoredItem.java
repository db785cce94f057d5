package akin.engine.store;

import akin.engine.attribute.Attributes;
import akin.engine.search.Id;
import akin.engine.value.Value;
import java.util.List;

/**
 * An item as the engine stores it.
 *
 * @param parts those of one feature keep their order
 * @param payload bytes that are stored with the item and not looked into
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StoredItem(Id id, List<Part> parts, Attributes attributes, byte[] payload) {
  /**
   * One value of the feature at a position.
   *
   * @param locator bytes that say where in the item it lies; not looked into
   */
  public record Part(int feature, Value value, byte[] locator) {
    public Part(int feature, Value value) {
      this(feature, value, new byte[0]);
    }
  }

  /** Makes an item that has nothing but parts. */
  public StoredItem(Id id, Part... parts) {
    this(id, List.of(parts), Attributes.EMPTY, new byte[0]);
  }
}
