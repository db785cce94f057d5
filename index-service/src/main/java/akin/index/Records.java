package akin.index;

import akin.common.Wire;
import akin.engine.search.Id;
import akin.engine.store.StoredItem;
import akin.internal.v1.ItemRecord;
import com.google.protobuf.UnsafeByteOperations;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Converts items between their logged and their stored form. */
final class Records {
  private Records() {}

  static StoredItem toItem(ItemRecord record) {
    Map<Integer, float[]> vectors = new HashMap<>();
    record
        .getVectorsList()
        .forEach(vector -> vectors.put(vector.getFeature(), Wire.floats(vector)));
    return new StoredItem(Id.of(record.getId()), vectors, record.getPayload().toByteArray());
  }

  static ItemRecord toRecord(StoredItem item) {
    ItemRecord.Builder record =
        ItemRecord.newBuilder()
            .setId(item.id().toString())
            .setPayload(UnsafeByteOperations.unsafeWrap(item.payload()));
    new TreeMap<>(item.vectors())
        .forEach((feature, values) -> record.addVectors(Wire.vectorRecord(feature, values)));
    return record.build();
  }
}
