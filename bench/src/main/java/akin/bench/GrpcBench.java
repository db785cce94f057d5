package akin.bench;

import akin.cli.Client;
import akin.cli.files.NpyFile;
import akin.common.Channels;
import akin.common.Wire;
import akin.engine.search.Neighbor;
import akin.v1.DeleteCollectionRequest;
import akin.v1.Query;
import com.google.common.collect.Lists;
import com.google.common.net.HostAndPort;
import io.grpc.ManagedChannel;
import io.grpc.StatusException;
import java.util.List;
import java.util.stream.LongStream;

/** A running server. Arguments: those of {@link Workload}, and the server's address. */
public final class GrpcBench implements Contender<float[]> {
  private static final String COLLECTION = "bench";

  private final Workload workload;
  private final Client client;
  private final Remote remote;
  private long rewritten;

  private GrpcBench(Workload workload, Client client) {
    this.workload = workload;
    this.client = client;
    remote = new Remote(client, COLLECTION, new Counts());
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
    remote.awaitSettled();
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
    remote.upsert(rows.mapToObj(row -> Client.item(Long.toString(row), base.row(row))).iterator());
  }

  @Override
  public List<List<Neighbor>> search(List<float[]> queries, Pass how)
      throws StatusException, InterruptedException {
    return remote.search(
        Lists.transform(queries, query -> Query.newBuilder().setVector(Wire.vector(query)).build()),
        how);
  }
}
