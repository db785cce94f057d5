package akin.cli;

import akin.common.Lifecycle;
import akin.common.ServiceHost;
import akin.common.Wire;
import akin.engine.Corpus;
import akin.engine.search.Id;
import akin.index.IndexModule;
import akin.router.RouterModule;
import akin.router.cluster.Cluster;
import akin.router.cluster.Peer;
import akin.v1.FeatureSchema;
import akin.v1.Item;
import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A router and three index nodes, joined by sockets, that hold a corpus. */
final class ThreeNodes implements AutoCloseable {
  static final String COLLECTION = "corpus";

  private final Lifecycle lifecycle = new Lifecycle();
  final Cluster cluster;
  final Api api;

  ThreeNodes(Corpus corpus, Path folder) throws Exception {
    List<Peer> nodes = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      ServiceHost host = lifecycle.add(new ServiceHost());
      nodes.add(
          new Peer(
              "node " + i,
              host.connect(
                  host.listen(new IndexModule(folder.resolve("node" + i)), Checks.ANY_PORTS)
                      .grpc())));
    }
    cluster = new Cluster(nodes, corpus.shards);
    ServiceHost router = lifecycle.add(new ServiceHost());
    api =
        lifecycle.add(
            new Api(router.listen(new RouterModule(cluster, null), Checks.ANY_PORTS).grpc()));
    fill(corpus);
  }

  @Override
  public void close() {
    lifecycle.close();
  }

  /** The last change is flushed and merged while the queries run. */
  private void fill(Corpus corpus) throws Exception {
    api.create(
        COLLECTION,
        corpus.features.stream()
            .map(
                feature ->
                    Api.feature(feature.dimension(), feature.distance())
                        .setName(feature.name())
                        .setLsh(feature.lsh())
                        .addAllMatrix(Doubles.asList(feature.matrix())))
            .toArray(FeatureSchema.Builder[]::new));
    for (Corpus.Change change : corpus.changes) {
      if (change.equals(corpus.changes.getLast())) {
        api.awaitSettled(COLLECTION);
      }
      api.upsert(
          COLLECTION,
          Lists.transform(
              change.upserts(),
              stored -> {
                Item.Builder item = Item.newBuilder().setId(stored.id().toString());
                stored
                    .vectors()
                    .forEach(
                        (feature, vector) ->
                            item.addFeaturesBuilder()
                                .setName(corpus.features.get(feature).name())
                                .setVector(Wire.vector(vector)));
                return item.build();
              }));
      api.delete(COLLECTION, Lists.transform(change.deletes(), Id::toString));
    }
  }
}
