package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Limits;
import akin.common.Wire;
import akin.internal.v1.ItemPayload;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.VectorRecord;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import akin.v1.Item;
import akin.v1.Vector;
import com.google.common.base.Utf8;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import jakarta.inject.Inject;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Checks items and converts them between their public and their stored form. */
final class ItemCodec {
  private final Extractor extractor;

  @Inject
  ItemCodec(Extractor extractor) {
    this.extractor = extractor;
  }

  static void checkId(String id) {
    int bytes = Utf8.encodedLength(id);
    if (bytes < 1 || bytes > Limits.ID_BYTES) {
      throw invalid("an id must have from 1 to %d bytes, not %d", Limits.ID_BYTES, bytes);
    }
  }

  /** Fails with INVALID_ARGUMENT if, and only if, the item is at fault. */
  ItemRecord encode(KnownCollection collection, Item item) {
    checkId(item.getId());
    SortedMap<Integer, Vector> vectors = new TreeMap<>();
    for (FeatureValue value : item.getFeaturesList()) {
      if (vectors.put(collection.position(value.getName()), value.getVector()) != null
          || value.hasLocator()) {
        throw invalid("this release stores one part for a feature, without a locator");
      }
    }
    if (!item.getMedia().isEmpty()) {
      extractMissing(collection, item.getMedia(), vectors);
    }
    if (vectors.isEmpty()) {
      throw invalid("it has neither a vector nor media");
    }
    ItemPayload payload =
        ItemPayload.newBuilder()
            .putAllAttributes(item.getAttributesMap())
            .setThumbnail(item.getThumbnail())
            .build();
    ItemRecord.Builder builder =
        ItemRecord.newBuilder().setId(item.getId()).setPayload(payload.toByteString());
    vectors.forEach((feature, vector) -> builder.addVectors(collection.checked(feature, vector)));
    ItemRecord record = builder.build();
    if (record.getSerializedSize() > Limits.ITEM_BYTES) {
      throw invalid(
          "its features, attributes and thumbnail have %d bytes; the limit is %d MiB",
          record.getSerializedSize(), Limits.ITEM_BYTES >> 20);
    }
    return record;
  }

  private void extractMissing(
      KnownCollection collection, ByteString media, Map<Integer, Vector> vectors) {
    List<FeatureSchema> features = collection.features();
    List<Integer> missing =
        IntStream.range(0, features.size())
            .filter(i -> !features.get(i).getExtractor().isEmpty() && !vectors.containsKey(i))
            .boxed()
            .toList();
    if (missing.isEmpty()) {
      throw invalid(
          "it has media, but collection \"%s\" has no feature to compute from it",
          collection.name());
    }
    List<Vector> extracted = extractor.extract(media, missing.stream().map(features::get).toList());
    for (int i = 0; i < missing.size(); i++) {
      vectors.put(missing.get(i), extracted.get(i));
    }
  }

  static Item decode(KnownCollection collection, ItemRecord record) {
    ItemPayload payload;
    try {
      payload = ItemPayload.parseFrom(record.getPayload());
    } catch (InvalidProtocolBufferException e) {
      throw new UncheckedIOException(e);
    }
    Item.Builder item =
        Item.newBuilder()
            .setId(record.getId())
            .putAllAttributes(payload.getAttributesMap())
            .setThumbnail(payload.getThumbnail());
    for (VectorRecord vector : record.getVectorsList()) {
      item.addFeaturesBuilder()
          .setName(collection.features().get(vector.getFeature()).getName())
          .setVector(Wire.vector(Wire.floats(vector)));
    }
    return item.build();
  }
}
