package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Limits;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.PartRecord;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import akin.v1.Item;
import akin.v1.Vector;
import com.google.common.base.Utf8;
import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;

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
    item.getAttributesMap().forEach(AttributeSchemas::of);
    ItemRecord.Builder record =
        ItemRecord.newBuilder()
            .setId(item.getId())
            .putAllAttributes(item.getAttributesMap())
            .setThumbnail(item.getThumbnail());
    item.getFeaturesList()
        .forEach(
            value ->
                record.addParts(
                    Parts.encode(collection, collection.position(value.getName()), value)));
    if (!item.getMedia().isEmpty()) {
      List<Integer> missing = new ArrayList<>(collection.extractedFeatures());
      missing.removeAll(Lists.transform(record.getPartsList(), PartRecord::getFeature));
      if (missing.isEmpty()) {
        throw invalid(
            "it has media, but collection \"%s\" has no feature to compute from it",
            collection.name());
      }
      record.addAllParts(extract(collection, item.getMedia(), missing));
    }
    if (record.getPartsCount() == 0) {
      throw invalid("it has neither a feature nor media");
    }
    return Limits.checkSize(record.build());
  }

  /** Computes the features at some positions, all of which have an extractor. */
  List<PartRecord> extract(KnownCollection collection, ByteString media, List<Integer> positions) {
    List<FeatureSchema> features = Lists.transform(positions, collection.features()::get);
    List<Vector> vectors = extractor.extract(media, features);
    List<PartRecord> parts = new ArrayList<>();
    for (int i = 0; i < features.size(); i++) {
      FeatureValue value = FeatureValue.newBuilder().setVector(vectors.get(i)).build();
      parts.add(Parts.encode(collection, positions.get(i), value));
    }
    return parts;
  }

  static Item decode(KnownCollection collection, ItemRecord record) {
    return Item.newBuilder()
        .setId(record.getId())
        .addAllFeatures(
            Lists.transform(record.getPartsList(), part -> Parts.decode(collection, part)))
        .putAllAttributes(record.getAttributesMap())
        .setThumbnail(record.getThumbnail())
        .build();
  }
}
