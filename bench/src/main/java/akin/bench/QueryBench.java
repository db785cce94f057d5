package akin.bench;

import akin.cli.Client;
import akin.common.Channels;
import akin.engine.search.Neighbor;
import akin.v1.Collection;
import akin.v1.CreateCollectionRequest;
import akin.v1.JoinRequest;
import akin.v1.Pair;
import akin.v1.Query;
import com.google.common.base.Stopwatch;
import com.google.common.net.HostAndPort;
import io.grpc.ManagedChannel;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A running server, with any items and queries. Arguments: its address, and the folder of each
 * collection. The first is the one that is searched.
 */
public final class QueryBench implements Contender<Query> {
  private final Client client;
  private final List<Path> folders;
  private final Remote searched;

  private QueryBench(Client client, List<Path> folders) throws Exception {
    this.client = client;
    this.folders = folders;
    searched = new Remote(client, Messages.collection(folders.getFirst()).getName(), new Counts());
  }

  public static void main(String[] arguments) throws Exception {
    ManagedChannel channel = Channels.to(HostAndPort.fromString(arguments[0]));
    try {
      List<Path> folders = Arrays.stream(arguments).skip(1).map(Path::of).toList();
      Console.serve(new QueryFiles<>(query -> query), new QueryBench(new Client(channel), folders));
    } finally {
      channel.shutdownNow();
    }
  }

  @Override
  public void load() throws Exception {
    for (Path folder : folders) {
      Collection collection = Messages.collection(folder);
      client.ensure(
          CreateCollectionRequest.newBuilder()
              .setName(collection.getName())
              .setSchema(collection.getSchema())
              .build());
      Remote remote = new Remote(client, collection.getName(), new Counts());
      remote.upsert(Messages.items(folder).iterator());
      remote.awaitSettled();
    }
  }

  @Override
  public List<List<Neighbor>> search(List<Query> queries, Pass how) throws Exception {
    return searched.search(queries, how);
  }

  @Override
  public Map<String, Long> takeCounts() {
    return searched.counts().take();
  }

  @Override
  public double join(Pass how, Path file) throws Exception {
    JoinRequest.Builder request = JoinRequest.newBuilder().setRadius(how.radius());
    request.getLeftBuilder().setCollection(how.variant());
    request.getRightBuilder().setCollection(searched.collection());
    List<Pair> pairs = new ArrayList<>();
    Stopwatch watch = Stopwatch.createStarted();
    Client.drain(client.searches().join(request.build()), run -> pairs.addAll(run.getPairsList()));
    double seconds = watch.elapsed(TimeUnit.NANOSECONDS) / 1e9;
    ByteBuffer bytes = ByteBuffer.allocate(pairs.size() * (2 * Long.BYTES + Double.BYTES));
    for (Pair pair : pairs) {
      bytes.putLong(Long.parseLong(pair.getLeft())).putLong(Long.parseLong(pair.getRight()));
      bytes.putDouble(pair.getDistance());
    }
    Files.write(file, bytes.array());
    return seconds;
  }
}
