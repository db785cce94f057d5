package akin.index;

import akin.common.AttributeValues;
import akin.engine.search.Id;
import akin.engine.store.StoredItem;
import akin.engine.value.Value;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.PartRecord;
import com.google.protobuf.UnsafeByteOperations;
import java.util.ArrayList;
import java.util.List;

/** Converts items between their logged and their stored form. */
final class Records {
  private Records() {}

  static StoredItem toItem(ItemRecord record) {
    List<StoredItem.Part> parts = new ArrayList<>();
    for (PartRecord part : record.getPartsList()) {
      Value value = Value.wrap(part.getValue().toByteArray());
      parts.add(new StoredItem.Part(part.getFeature(), value, part.getLocator().toByteArray()));
    }
    return new StoredItem(
        Id.of(record.getId()),
        parts,
        AttributeValues.toAttributes(record.getAttributesMap()),
        record.getThumbnail().toByteArray());
  }

  static ItemRecord toRecord(StoredItem item) {
    ItemRecord.Builder record =
        ItemRecord.newBuilder()
            .setId(item.id().toString())
            .putAllAttributes(AttributeValues.toMessages(item.attributes()))
            .setThumbnail(UnsafeByteOperations.unsafeWrap(item.payload()));
    for (StoredItem.Part part : item.parts()) {
      record
          .addPartsBuilder()
          .setFeature(part.feature())
          .setValue(UnsafeByteOperations.unsafeWrap(part.value().bytes()))
          .setLocator(UnsafeByteOperations.unsafeWrap(part.locator()));
    }
    return record.build();
  }
}
