package akin.bench;

import static com.google.common.base.Preconditions.checkState;

import akin.cli.Client;
import akin.cli.files.NpyFile;
import akin.common.Channels;
import akin.common.Wire;
import akin.engine.search.Neighbor;
import akin.v1.BatchSearchRequest;
import akin.v1.DeleteCollectionRequest;
import akin.v1.Hit;
import akin.v1.Query;
import akin.v1.SearchRequest;
import com.google.common.collect.Lists;
import com.google.common.net.HostAndPort;
import io.grpc.ManagedChannel;
import io.grpc.StatusException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A running server. Arguments: those of {@link Workload}, and the server's address. */
public final class GrpcBench implements Contender {
  private static final String COLLECTION = "bench";

  private final Workload workload;
  private final Client client;
  private long rewritten;

  private GrpcBench(Workload workload, Client client) {
    this.workload = workload;
    this.client = client;
  }

  public static void main(String[] arguments) throws Exception {
    Workload workload = Workload.of(arguments);
    ManagedChannel channel = Channels.to(HostAndPort.fromString(arguments[2]));
    try {
      Client client = new Client(channel);
      Console.serve(workload, new GrpcBench(workload, client));
    } finally {
      channel.shutdownNow();
    }
  }

  @Override
  public void load() throws StatusException, InterruptedException {
    client.ensureVectors(COLLECTION, workload.base().columns(), workload.distance());
    upsert(LongStream.range(0, workload.base().rows()));
    while (!client.describe(COLLECTION).getStats().getSettled()) {
      Thread.sleep(50);
    }
  }

  @Override
  public void clear() throws StatusException {
    client
        .collections()
        .deleteCollection(DeleteCollectionRequest.newBuilder().setName(COLLECTION).build());
  }

  @Override
  public void rewrite(int count) throws StatusException, InterruptedException {
    upsert(LongStream.range(rewritten, rewritten + count).map(n -> n % workload.base().rows()));
    rewritten += count;
  }

  private void upsert(LongStream rows) throws StatusException, InterruptedException {
    NpyFile base = workload.base();
    client.upsert(
        COLLECTION,
        rows.mapToObj(row -> Client.item(Long.toString(row), base.row(row))).iterator(),
        (_, response) -> checkState(response.getRejectionsCount() == 0, "%s", response));
  }

  @Override
  public List<List<Neighbor>> search(List<float[]> queries, Pass how)
      throws StatusException, InterruptedException {
    List<Query> all =
        Lists.transform(queries, query -> Query.newBuilder().setVector(Wire.vector(query)).build());
    List<List<Hit>> answers =
        how.batch() == 0 ? List.of(single(all.getFirst(), how)) : batch(all, how);
    return Lists.transform(answers, hits -> Lists.transform(hits, Wire::neighbor));
  }

  private List<Hit> single(Query query, Pass how) throws StatusException, InterruptedException {
    SearchRequest.Builder request =
        SearchRequest.newBuilder().setCollection(COLLECTION).setK(how.k()).setQuery(query);
    if (how.recall() > 0) {
      request.getApproximationBuilder().setRecall(how.recall());
    }
    List<Hit> hits = new ArrayList<>();
    Client.drain(client.searches().search(request.build()), run -> hits.addAll(run.getHitsList()));
    return hits;
  }

  private List<List<Hit>> batch(List<Query> queries, Pass how)
      throws StatusException, InterruptedException {
    BatchSearchRequest request =
        BatchSearchRequest.newBuilder()
            .setCollection(COLLECTION)
            .setK(how.k())
            .addAllQueries(queries)
            .build();
    List<List<Hit>> answers =
        Stream.<List<Hit>>generate(ArrayList::new).limit(queries.size()).toList();
    Client.drain(
        client.searches().batchSearch(request),
        run -> answers.get(run.getQueryIndex()).addAll(run.getHitsList()));
    return answers;
  }
}
