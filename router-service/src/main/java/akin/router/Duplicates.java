package akin.router;

import akin.common.Chunks;
import akin.common.Limits;
import akin.common.Outbound;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.ScanRequest;
import akin.v1.FindDuplicatesRequest;
import akin.v1.FindDuplicatesResponse;
import akin.v1.Tier;
import com.google.common.base.Utf8;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the groups of items that are copies of each other. */
final class Duplicates {
  private final Catalog catalog;
  private final ShardReads reads;

  @Inject
  Duplicates(Catalog catalog, ShardReads reads) {
    this.catalog = catalog;
    this.reads = reads;
  }

  void serve(FindDuplicatesRequest request, Outbound<FindDuplicatesResponse> responses)
      throws InterruptedException {
    KnownCollection collection = catalog.current(request.getCollection());
    ScanRequest.Builder scan =
        ScanRequest.newBuilder()
            .setLimit(Limits.ITEMS_PER_REQUEST)
            .setFilter(collection.checkedFilter(request.getFilter()));
    Map<String, List<String>> files = new LinkedHashMap<>();
    for (boolean more = true; more; ) {
      ShardReads.Page page = reads.list(collection, scan.build());
      for (ItemRecord item : page.records()) {
        if (item.containsAttributes("sha256")) {
          files
              .computeIfAbsent(
                  item.getAttributesOrThrow("sha256").getText(), _ -> new ArrayList<>())
              .add(item.getId());
        }
        scan.setAfterId(item.getId());
      }
      more = page.more();
    }
    for (List<String> ids : files.values()) {
      if (ids.size() > 1) {
        boolean continued = false;
        for (List<String> run : Chunks.split(ids, Utf8::encodedLength)) {
          responses.send(
              FindDuplicatesResponse.newBuilder()
                  .setTier(Tier.TIER_SAME_BYTES)
                  .addAllIds(run)
                  .setContinued(continued)
                  .build());
          continued = true;
        }
      }
    }
  }
}
