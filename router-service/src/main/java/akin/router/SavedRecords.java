package akin.router;

import static akin.common.Errors.invalid;
import static com.google.common.base.Preconditions.checkArgument;

import akin.common.Errors;
import akin.common.Limits;
import akin.engine.store.Schema;
import akin.engine.value.Value;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.ItemRecords;
import akin.internal.v1.PartRecord;
import akin.v1.SavedItems;
import com.google.protobuf.InvalidProtocolBufferException;
import java.util.List;

/** Checks the items of a backup, which are logged as they come. */
final class SavedRecords {
  private SavedRecords() {}

  /** Fails with INVALID_ARGUMENT unless an upsert could have stored each of them. */
  static List<ItemRecord> checked(KnownCollection collection, SavedItems items) {
    if (items.getCount() > Limits.ITEMS_PER_REQUEST
        || items.getRecords().size() > 2 * (Limits.CHUNK_BYTES + Limits.ITEM_BYTES)) {
      throw invalid("a piece is larger than those of a backup");
    }
    List<ItemRecord> records;
    try {
      records = ItemRecords.parseFrom(items.getRecords()).getRecordsList();
    } catch (InvalidProtocolBufferException e) {
      throw invalid("a piece of collection \"%s\" does not hold items", collection.name());
    }
    if (records.size() != items.getCount()) {
      throw invalid("a piece has %d items, not %d", records.size(), items.getCount());
    }
    Schema schema = collection.schema();
    for (ItemRecord record : records) {
      try {
        ItemCodec.checkId(record.getId());
        checkArgument(Limits.checkSize(record).getPartsCount() > 0, "it has no feature");
        for (PartRecord part : record.getPartsList()) {
          schema.check(part.getFeature(), Value.wrap(part.getValue().toByteArray()));
          // What cannot be read back would fail every later read of the item.
          var _ = Parts.decode(collection, part);
        }
      } catch (RuntimeException e) {
        throw invalid(
            "item %s does not suit collection \"%s\": %s",
            Errors.quote(record.getId()), collection.name(), e.getMessage());
      }
    }
    return records;
  }
}
