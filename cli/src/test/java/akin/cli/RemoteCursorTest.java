package akin.cli;

import akin.engine.Corpus;
import akin.engine.CursorContract;
import akin.engine.search.Ranking;
import akin.engine.store.SearchPlan;
import akin.engine.value.Value;
import akin.internal.v1.CatalogServiceGrpc;
import akin.internal.v1.FindCollectionRequest;
import akin.internal.v1.QueryRecord;
import akin.router.cluster.ClusterView;
import akin.router.cluster.RemoteQuery;
import akin.v1.Plan;
import com.google.protobuf.ByteString;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** The contract on the remote cursor, and on the router's merge of three index nodes. */
class RemoteCursorTest extends CursorContract {
  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("akin.seeds", 10));
  }

  @Override
  protected Subject load(Corpus corpus, Path folder) throws Exception {
    ThreeNodes nodes = new ThreeNodes(corpus, folder);

    long id =
        nodes
            .cluster
            .read(
                nodes.cluster.catalog(),
                channel ->
                    CatalogServiceGrpc.newBlockingV2Stub(channel)
                        .findCollection(
                            FindCollectionRequest.newBuilder()
                                .setName(ThreeNodes.COLLECTION)
                                .build()))
            .getEntry()
            .getId();
    return new Subject() {
      @Override
      public void withRanking(int feature, float[] query, SearchPlan plan, Consumer<Ranking> user) {
        try (ClusterView view = new ClusterView(nodes.cluster, id)) {
          QueryRecord.Builder record =
              QueryRecord.newBuilder()
                  .setPlan(plan == null ? Plan.PLAN_UNSPECIFIED : Plan.valueOf("PLAN_" + plan));
          record
              .addTermsBuilder()
              .setFeature(feature)
              .setFactor(1)
              .addExamples(ByteString.copyFrom(Value.of(query).bytes()));
          // The second feature is searched in lockstep, as a costly one would be.
          user.accept(view.rank(new RemoteQuery(record.build(), feature == 1), view.newTrace()));
        }
      }

      @Override
      public void close() {
        nodes.close();
      }
    };
  }
}
