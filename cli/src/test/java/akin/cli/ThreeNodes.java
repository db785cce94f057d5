package akin.cli;

import akin.common.Lifecycle;
import akin.common.ServiceHost;
import akin.engine.Corpus;
import akin.engine.search.Id;
import akin.index.IndexModule;
import akin.router.RouterModule;
import akin.router.cluster.Cluster;
import akin.router.cluster.Peer;
import akin.v1.FeatureSchema;
import com.google.common.collect.Lists;
import com.google.common.net.HostAndPort;
import com.google.common.primitives.Doubles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Two routers and three index nodes, joined by sockets. */
final class ThreeNodes implements AutoCloseable {
  static final String COLLECTION = "corpus";

  private final Lifecycle lifecycle = new Lifecycle();
  final Cluster cluster;
  final Api api;
  final Api otherRouter;

  ThreeNodes(int shards, Path folder) throws Exception {
    List<String> nodes = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      ServiceHost host = lifecycle.add(new ServiceHost());
      nodes.add(
          host.listen(new IndexModule(folder.resolve("node" + i), ""), Checks.ANY_PORTS)
              .grpc()
              .toString());
    }
    ServiceHost dialer = lifecycle.add(new ServiceHost());
    Function<String, Peer> peers =
        address ->
            new Peer(
                "node " + nodes.indexOf(address), dialer.connect(HostAndPort.fromString(address)));
    cluster = new Cluster(nodes, peers, new Cluster.Layout(shards, 1));
    api = startRouter(cluster);
    otherRouter = startRouter(new Cluster(nodes, peers, new Cluster.Layout(shards, 1)));
  }

  /** Starts them with a corpus in {@link #COLLECTION}. */
  ThreeNodes(Corpus corpus, Path folder) throws Exception {
    this(corpus.shards, folder);
    List<FeatureSchema.Builder> features =
        corpus.features.stream()
            .map(
                feature ->
                    Api.feature(feature.dimension(), feature.distance())
                        .setName(feature.name())
                        .setLsh(feature.lsh())
                        .addAllMatrix(Doubles.asList(feature.matrix())))
            .toList();
    fill(COLLECTION, features, corpus.changes, new Messages(corpus.newSchema()));
  }

  private Api startRouter(Cluster members) throws Exception {
    ServiceHost router = lifecycle.add(new ServiceHost());
    return lifecycle.add(
        new Api(router.listen(new RouterModule(members, null), Checks.ANY_PORTS).grpc()));
  }

  @Override
  public void close() {
    lifecycle.close();
  }

  /** The last change is flushed and merged while the queries run. */
  void fill(
      String name,
      List<FeatureSchema.Builder> features,
      List<Corpus.Change> changes,
      Messages messages)
      throws Exception {
    api.create(name, features.toArray(FeatureSchema.Builder[]::new));
    for (Corpus.Change change : changes) {
      if (change.equals(changes.getLast())) {
        api.awaitSettled(name);
      }
      api.upsert(name, Lists.transform(change.upserts(), messages::item));
      api.delete(name, Lists.transform(change.deletes(), Id::toString));
    }
  }
}
