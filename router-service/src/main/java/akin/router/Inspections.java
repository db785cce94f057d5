package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Outbound;
import akin.internal.v1.AuditRequest;
import akin.internal.v1.Placement;
import akin.router.cluster.Cluster;
import akin.router.cluster.Holder;
import akin.v1.CheckRequest;
import akin.v1.CheckResponse;
import com.google.common.collect.Lists;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Checks one group after another, so that each node works on one replica at a time. */
final class Inspections {
  private static final int DEFAULT_SAMPLES = 4;
  private static final int MAX_SAMPLES = 100;

  private final Cluster cluster;
  private final Catalog catalog;

  @Inject
  Inspections(Cluster cluster, Catalog catalog) {
    this.cluster = cluster;
    this.catalog = catalog;
  }

  void serve(CheckRequest request, Outbound<CheckResponse> responses) throws InterruptedException {
    int samples = request.hasSamples() ? request.getSamples() : DEFAULT_SAMPLES;
    if (samples < 0 || samples > MAX_SAMPLES) {
      throw invalid("samples is %d, but must be from 0 to %d", samples, MAX_SAMPLES);
    }
    List<KnownCollection> collections =
        Lists.transform(catalog.choose(request.getCollectionsList()), Catalog.Listed::collection);
    boolean all = request.getCollectionsCount() == 0;
    if (all) {
      GroupCheck check = begin(cluster.catalog(), CheckResponse.getDefaultInstance(), responses);
      check.scrub(List.of());
      check.finish();
    }
    AuditRequest.Builder audit =
        AuditRequest.newBuilder()
            .setSamples(samples)
            .setSeed(ThreadLocalRandom.current().nextInt());
    List<Placement> shards = cluster.shards();
    for (int i = 0; i < shards.size(); i++) {
      GroupCheck check =
          begin(shards.get(i), CheckResponse.newBuilder().setShard(i).build(), responses);
      check.scrub(all ? List.of() : Lists.transform(collections, KnownCollection::id));
      for (KnownCollection collection : collections) {
        check.audit(
            collection.name(),
            audit.setShardId(shards.get(i).getId()).setCollectionId(collection.id()).build());
      }
      check.finish();
    }
  }

  private GroupCheck begin(
      Placement group, CheckResponse heading, Outbound<CheckResponse> responses) {
    return new GroupCheck(group.getId(), Holder.of(cluster, group), heading, responses);
  }
}
