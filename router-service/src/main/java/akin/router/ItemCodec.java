package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Limits;
import akin.internal.v1.DescribeResponse;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.PartRecord;
import akin.v1.Item;
import com.google.common.base.Utf8;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    return encode(
        collection, item, item.getMedia().isEmpty() ? null : Extractor.Pieces.of(item.getMedia()));
  }

  /** As above, with media that is still to come. */
  ItemRecord encode(KnownCollection collection, Item item, Extractor.@Nullable Pieces media) {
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
    if (media != null) {
      complete(collection, record, media);
    }
    if (record.getPartsCount() == 0) {
      throw invalid("it has neither a feature nor media");
    }
    return Limits.checkSize(record.build());
  }

  /** Adds the features, attributes and thumbnail that a record lacks. */
  private void complete(
      KnownCollection collection, ItemRecord.Builder record, Extractor.Pieces media) {
    List<Integer> missing = new ArrayList<>(collection.extractedFeatures());
    missing.removeAll(Lists.transform(record.getPartsList(), PartRecord::getFeature));
    if (missing.isEmpty()) {
      throw invalid(
          "it has media, but collection \"%s\" has no feature to compute from it",
          collection.name());
    }
    DescribeResponse found = extractor.describe(media, collection.features(missing));
    for (int i = 0; i < missing.size(); i++) {
      record.addAllParts(
          Parts.encode(collection, missing.get(i), found.getFeatures(i).getFeaturesList()));
    }
    record.putAllAttributes(
        Maps.filterKeys(found.getAttributesMap(), name -> !record.containsAttributes(name)));
    if (record.getThumbnail().isEmpty()) {
      record.setThumbnail(found.getThumbnail());
    }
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
