package akin.cli;

import akin.common.Lifecycle;
import akin.common.ServiceHost;
import akin.common.Wire;
import akin.engine.Corpus;
import akin.engine.CursorContract;
import akin.engine.search.Id;
import akin.engine.search.Ranking;
import akin.engine.store.SearchPlan;
import akin.index.IndexModule;
import akin.internal.v1.CatalogServiceGrpc;
import akin.internal.v1.FindCollectionRequest;
import akin.router.RouterModule;
import akin.router.cluster.Cluster;
import akin.router.cluster.ClusterView;
import akin.router.cluster.Peer;
import akin.router.cluster.RemoteQuery;
import akin.router.cluster.Topology;
import akin.v1.FeatureSchema;
import akin.v1.Item;
import akin.v1.Plan;
import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** The contract on the remote cursor, and on the router's merge of three index nodes. */
class RemoteCursorTest extends CursorContract {
  private static final String COLLECTION = "corpus";

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("akin.seeds", 10));
  }

  @Override
  protected Subject load(Corpus corpus, Path folder) throws Exception {
    Lifecycle lifecycle = new Lifecycle();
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
    Cluster cluster = new Cluster(nodes, corpus.shards);
    try (ServiceHost router = new ServiceHost();
        Api api =
            new Api(router.listen(new RouterModule(cluster, null), Checks.ANY_PORTS).grpc())) {
      fill(api, corpus);
    }
    Topology topology = cluster.topology();
    long id =
        topology
            .catalog()
            .call(
                channel ->
                    CatalogServiceGrpc.newBlockingV2Stub(channel)
                        .findCollection(
                            FindCollectionRequest.newBuilder().setName(COLLECTION).build()))
            .getEntry()
            .getId();
    return new Subject() {
      @Override
      public void withRanking(int feature, float[] query, SearchPlan plan, Consumer<Ranking> user) {
        try (ClusterView view = new ClusterView(topology, id)) {
          user.accept(
              view.rank(
                  new RemoteQuery(
                      Wire.vectorRecord(feature, query),
                      plan == null ? Plan.PLAN_UNSPECIFIED : Plan.valueOf("PLAN_" + plan),
                      "")));
        }
      }

      @Override
      public void close() {
        lifecycle.close();
      }
    };
  }

  /** The last change is flushed and merged while the queries run. */
  private static void fill(Api api, Corpus corpus) throws Exception {
    api.create(
        COLLECTION,
        corpus.features.stream()
            .map(
                feature ->
                    Api.feature(feature.dimension(), feature.distance())
                        .setName(feature.name())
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
