package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Chunks;
import akin.common.Limits;
import akin.common.Outbound;
import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.Rounds;
import akin.engine.store.Feature;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.QueryRecord;
import akin.internal.v1.ScanRequest;
import akin.router.cluster.Cluster;
import akin.router.cluster.ClusterView;
import akin.router.cluster.RemoteQuery;
import akin.v1.Hit;
import akin.v1.JoinRequest;
import akin.v1.JoinResponse;
import akin.v1.JoinSide;
import akin.v1.Pair;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import jakarta.inject.Inject;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Serves joins. The left items are read a page at a time, and each page goes to the nodes as
 * batches of range queries, so memory does not grow with the items or the pairs.
 */
final class Joins {
  /** Most items have few partners, and a small first round lets more queries share a sweep. */
  private static final int FIRST_ROUND = Rounds.MAX_ROUND / ClusterView.WINDOW;

  private final Cluster cluster;
  private final Catalog catalog;
  private final ShardReads reads;

  @Inject
  Joins(Cluster cluster, Catalog catalog, ShardReads reads) {
    this.cluster = cluster;
    this.catalog = catalog;
    this.reads = reads;
  }

  private record Side(KnownCollection collection, Aspect aspect, String filter) {
    String describe() {
      Feature feature = aspect.feature();
      String size = feature.kind().isFixed() ? " in " + feature.dimension() + " dimensions" : "";
      String channels = feature.channels() > 1 ? " in " + feature.channels() + " channels" : "";
      return "\"%s\" has %s%s"
          .formatted(collection.name(), feature.distanceName(), size + channels);
    }
  }

  private Side side(JoinSide given) {
    KnownCollection collection = catalog.current(given.getCollection());
    return new Side(
        collection,
        Aspect.alone(collection, collection.position(given.getFeature())),
        collection.checkedFilter(given.getFilter()));
  }

  void serve(JoinRequest request, Outbound<JoinResponse> responses) throws InterruptedException {
    Cutoff radius = Extent.within(request.hasRadius(), request.getRadius()).radius();
    Extent extent = new Extent(Extent.Kind.RANGE, Long.MAX_VALUE, radius, FIRST_ROUND);
    Side left = side(request.getLeft());
    Side right = request.hasRight() ? side(request.getRight()) : left;
    if (!left.aspect().feature().measuresLike(right.aspect().feature())) {
      throw invalid(
          "both sides of a join need the same distance, dimension and options, but %s, and %s",
          left.describe(), right.describe());
    }
    QueryRecord.Builder template = QueryRecord.newBuilder().setFilter(right.filter());
    new Conditions(extent)
        .applyTo(template, List.of(right.aspect()), List.of(right.aspect().distance()));
    ScanRequest.Builder scan =
        ScanRequest.newBuilder().setLimit(Limits.ITEMS_PER_REQUEST).setFilter(left.filter());
    try (ClusterView view = new ClusterView(cluster.topology(), right.collection().id())) {
      for (boolean more = true; more; ) {
        ShardReads.Page page = reads.list(left.collection(), scan.build());
        for (List<ItemRecord> window : Lists.partition(page.records(), extent.window())) {
          Map<String, HitReader> readers = new LinkedHashMap<>();
          for (ItemRecord item : window) {
            Aspect aspect = right.aspect().from(Sample.of(item), left.aspect().position());
            if (!aspect.examples().isEmpty()) {
              RemoteQuery query =
                  new RemoteQuery(template.clone().addTerms(aspect.toRecord()).build(), false);
              readers.put(
                  item.getId(),
                  new HitReader(
                      view, new ResolvedQuery(query, List.of(aspect), false), extent, null));
            }
            scan.setAfterId(item.getId());
          }
          send(readers, !request.hasRight(), responses);
        }
        more = page.more();
      }
    }
  }

  /** With {@code ordered}, sends only the pairs whose lower id is on the left. */
  private static void send(
      Map<String, HitReader> readers, boolean ordered, Outbound<JoinResponse> responses)
      throws InterruptedException {
    Iterator<Pair> pairs =
        Iterators.concat(
            Iterators.transform(
                readers.entrySet().iterator(),
                entry -> pairs(entry.getKey(), entry.getValue(), ordered)));
    while (pairs.hasNext()) {
      responses.send(
          JoinResponse.newBuilder().addAllPairs(Chunks.take(pairs, Long.MAX_VALUE)).build());
    }
  }

  private static Iterator<Pair> pairs(String left, HitReader reader, boolean ordered) {
    Id leftId = Id.of(left);
    Iterator<Hit> hits =
        Iterators.concat(
            new AbstractIterator<Iterator<Hit>>() {
              @Override
              protected @Nullable Iterator<Hit> computeNext() {
                return reader.isFinished() ? endOfData() : reader.next(Long.MAX_VALUE).iterator();
              }
            });
    return Iterators.transform(
        Iterators.filter(hits, hit -> !ordered || leftId.compareTo(Id.of(hit.getId())) < 0),
        hit ->
            Pair.newBuilder()
                .setLeft(left)
                .setRight(hit.getId())
                .setDistance(hit.getDistance())
                .build());
  }
}
