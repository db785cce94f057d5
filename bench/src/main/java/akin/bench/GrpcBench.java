package akin.bench;

import akin.cli.Client;
import akin.cli.files.NpyFile;
import akin.common.Channels;
import akin.common.Wire;
import akin.engine.search.Neighbor;
import akin.v1.BatchSearchRequest;
import akin.v1.Hit;
import akin.v1.Query;
import akin.v1.SearchRequest;
import com.google.common.collect.Lists;
import com.google.common.net.HostAndPort;
import io.grpc.ManagedChannel;
import io.grpc.StatusException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Times one client of a running server. Arguments: the workload's folder, queries in a pass, the
 * server's address.
 */
public final class GrpcBench {
  private static final String COLLECTION = "bench";

  private final Client client;

  private GrpcBench(Client client) {
    this.client = client;
  }

  public static void main(String[] arguments) throws Exception {
    Workload workload = new Workload(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
    ManagedChannel channel = Channels.to(HostAndPort.fromString(arguments[2]));
    try {
      GrpcBench bench = new GrpcBench(new Client(channel));
      long start = System.nanoTime();
      bench.load(workload.base);
      double buildSeconds = (System.nanoTime() - start) / 1e9;
      Workload.report(
          Map.of(
              "build_seconds",
              buildSeconds,
              "single",
              workload.time(bench::oneByOne),
              "batch",
              workload.time(bench::together)));
    } finally {
      channel.shutdownNow();
    }
  }

  /** Returns once all rows are durable, indexed and merged. */
  private void load(NpyFile base) throws StatusException, InterruptedException {
    client.ensureVectors(COLLECTION, base.columns(), "l2");
    client.upsert(
        COLLECTION,
        LongStream.range(0, base.rows())
            .mapToObj(row -> Client.item(Long.toString(row), base.row(row)))
            .iterator(),
        (_, _) -> {});
    while (!client.describe(COLLECTION).getStats().getSettled()) {
      Thread.sleep(50);
    }
  }

  private List<List<Neighbor>> oneByOne(List<float[]> queries)
      throws StatusException, InterruptedException {
    List<List<Neighbor>> answers = new ArrayList<>();
    for (float[] vector : queries) {
      List<Hit> hits = new ArrayList<>();
      Client.drain(
          client
              .searches()
              .search(
                  SearchRequest.newBuilder()
                      .setCollection(COLLECTION)
                      .setK(Workload.K)
                      .setQuery(query(vector))
                      .build()),
          run -> hits.addAll(run.getHitsList()));
      answers.add(Lists.transform(hits, Wire::neighbor));
    }
    return answers;
  }

  private List<List<Neighbor>> together(List<float[]> queries)
      throws StatusException, InterruptedException {
    List<List<Neighbor>> answers =
        Stream.<List<Neighbor>>generate(ArrayList::new).limit(queries.size()).toList();
    BatchSearchRequest request =
        BatchSearchRequest.newBuilder()
            .setCollection(COLLECTION)
            .setK(Workload.K)
            .addAllQueries(Lists.transform(queries, GrpcBench::query))
            .build();
    Client.drain(
        client.searches().batchSearch(request),
        run ->
            answers
                .get(run.getQueryIndex())
                .addAll(Lists.transform(run.getHitsList(), Wire::neighbor)));
    return answers;
  }

  private static Query query(float[] vector) {
    return Query.newBuilder().setVector(Wire.vector(vector)).build();
  }
}
