package akin.router;

import akin.common.MediaFacts;
import akin.common.miniature.Miniature;
import akin.internal.v1.ItemRecord;
import akin.router.likeness.Glimpse;
import akin.v1.AttributeValue;
import com.google.common.collect.Iterables;
import com.google.protobuf.ByteString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The positions of the features by which a collection's pictures are compared. */
record DuplicateFeatures(int fingerprint, int miniature) {
  /** Returns null if the collection lacks one. */
  static @Nullable DuplicateFeatures of(KnownCollection collection) {
    int fingerprint = find(collection, Miniature.FINGERPRINT_EXTRACTOR, "l2");
    int miniature = find(collection, Miniature.EXTRACTOR, "hamming");
    return fingerprint < 0 || miniature < 0 ? null : new DuplicateFeatures(fingerprint, miniature);
  }

  private static int find(KnownCollection collection, String extractor, String distance) {
    return Iterables.indexOf(
        collection.features(),
        feature ->
            feature.getExtractor().equals(extractor)
                && feature.getExtractorVersion() == Miniature.VERSION
                && feature.getDistance().equals(distance));
  }

  /** Returns the hash of an item's file; empty if it has none. */
  static String sha256(ItemRecord item) {
    return item.getAttributesOrDefault(MediaFacts.SHA256, AttributeValue.getDefaultInstance())
        .getText();
  }

  List<Miniature> miniatures(ItemRecord item) {
    return Miniature.fromParts(Sample.of(item).values(miniature));
  }

  /** Returns null for an item that lacks a feature. */
  DuplicateGroup.@Nullable Look look(ItemRecord item) {
    List<ByteString> turns = Sample.of(item).values(fingerprint);
    List<Miniature> miniatures = miniatures(item);
    return turns.isEmpty() || miniatures.isEmpty()
        ? null
        : new DuplicateGroup.Look(sha256(item), turns.getFirst(), new Glimpse(miniatures));
  }
}
