package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Limits;
import akin.common.MediaFacts;
import akin.common.Outbound;
import akin.common.miniature.Miniature;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.ScanRequest;
import akin.router.cluster.Cluster;
import akin.router.likeness.Sameness;
import akin.router.likeness.Similarity;
import akin.v1.AttributeValue;
import akin.v1.FindDuplicatesRequest;
import akin.v1.FindDuplicatesResponse;
import akin.v1.MediaSize;
import akin.v1.Tier;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Serves searches for duplicates. One pass over the items groups the equal files, and each looser
 * tier then joins the groups of the one before. Memory grows with the items, never with the pairs.
 */
final class Duplicates {
  private final Cluster cluster;
  private final Catalog catalog;
  private final ShardReads reads;

  @Inject
  Duplicates(Cluster cluster, Catalog catalog, ShardReads reads) {
    this.cluster = cluster;
    this.catalog = catalog;
    this.reads = reads;
  }

  void serve(FindDuplicatesRequest request, Outbound<FindDuplicatesResponse> responses)
      throws InterruptedException {
    KnownCollection collection = catalog.current(request.getCollection());
    DuplicateFeatures features = features(collection, request);
    String filter = collection.checkedFilter(request.getFilter());
    List<DuplicateGroup> files = files(collection, filter, features);
    for (DuplicateGroup file : files) {
      if (file.members().size() > 1) {
        file.send(Tier.TIER_SAME_BYTES, responses);
      }
    }
    if (features != null) {
      Gathering gathering = new Gathering(cluster, reads, collection, filter, features, files);
      gathering.join(new Sameness(), group -> group.send(Tier.TIER_SAME_PICTURE, responses));
      if (request.getTier() != Tier.TIER_SAME_PICTURE) {
        gathering.join(new Similarity(), group -> group.send(Tier.TIER_SIMILAR, responses));
      }
    }
  }

  /** Returns null if only bytes are to be compared. */
  private static @Nullable DuplicateFeatures features(
      KnownCollection collection, FindDuplicatesRequest request) {
    if (collection.extractedFeatures().isEmpty()
        && collection.attributes().stream()
            .noneMatch(attribute -> attribute.getName().equals(MediaFacts.SHA256))) {
      throw invalid(
          "collection \"%s\" holds no media; to find near values, join it with itself",
          collection.name());
    }
    DuplicateFeatures features = DuplicateFeatures.of(collection);
    return switch (request.getTier()) {
      case TIER_UNSPECIFIED -> features;
      case TIER_SAME_BYTES -> null;
      case TIER_SAME_PICTURE, TIER_SIMILAR -> {
        if (features == null) {
          throw invalid(
              "collection \"%s\" has only the tier same_bytes; the others need features from the extractors \"%s\" and \"%s\", as in the preset photos",
              collection.name(), Miniature.FINGERPRINT_EXTRACTOR, Miniature.EXTRACTOR);
        }
        yield features;
      }
      case UNRECOGNIZED ->
          throw invalid("tier %d is unknown to this release", request.getTierValue());
    };
  }

  /** Returns a group for each distinct file, the largest first and otherwise by id. */
  private List<DuplicateGroup> files(
      KnownCollection collection, String filter, @Nullable DuplicateFeatures features) {
    ScanRequest.Builder scan =
        ScanRequest.newBuilder()
            .setLimit(Limits.ITEMS_PER_REQUEST)
            .setFilter(filter)
            .setAttributesOnly(features == null);
    List<DuplicateGroup> files = new ArrayList<>();
    Map<String, DuplicateGroup> byHash = new HashMap<>();
    for (boolean more = true; more; ) {
      ShardReads.Page page = reads.list(collection, scan.build());
      for (ItemRecord item : page.records()) {
        String hash = DuplicateFeatures.sha256(item);
        DuplicateGroup file = hash.isEmpty() ? null : byHash.get(hash);
        if (file == null) {
          file = new DuplicateGroup(features == null ? null : features.look(item));
          files.add(file);
          byHash.put(hash, file);
        }
        file.members().add(new DuplicateGroup.Member(item.getId(), size(item)));
        scan.setAfterId(item.getId());
      }
      more = page.more();
    }
    files.sort(DuplicateGroup.LARGEST_FIRST);
    return files;
  }

  private static MediaSize size(ItemRecord item) {
    AttributeValue none = AttributeValue.getDefaultInstance();
    return MediaSize.newBuilder()
        .setBytes(item.getAttributesOrDefault("size", none).getInteger())
        .setWidth(item.getAttributesOrDefault("width", none).getInteger())
        .setHeight(item.getAttributesOrDefault("height", none).getInteger())
        .build();
  }
}
