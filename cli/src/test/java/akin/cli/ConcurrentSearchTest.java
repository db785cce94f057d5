package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import akin.v1.SearchRequest;
import io.grpc.Status;
import java.io.IOException;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Searches that travel to the nodes together still get their own answers, and their own failures.
 */
class ConcurrentSearchTest extends OneServer {
  private static final int CLIENTS = 8 * (Runtime.getRuntime().availableProcessors() + 1);

  private interface Task {
    void run(int client) throws Exception;
  }

  @Test
  void eachGetsItsOwnAnswerThoughOthersGiveUp() throws Exception {
    load(line(5000));
    String streams =
        "akin_grpc_call_seconds_count{method=\"akin.internal.v1.ShardService/Rank\",code=\"OK\",}";
    api.nearest(name, Api.query(0), 1);
    Checks.eventually(() -> assertThat(metric(streams)).isPositive());
    double before = metric(streams);
    together(
        client -> {
          for (int i = 0; i < 50; i++) {
            api.client
                .searches()
                .search(
                    SearchRequest.newBuilder().setCollection(name).setQuery(Api.query(0)).build())
                .cancel("gave up", null);
            int k = 1 + (client + i) % 20;
            assertThat(api.nearest(name, Api.query(-client), k))
                .isEqualTo(
                    IntStream.range(0, k).mapToObj(n -> Api.hit("" + n, n + client)).toList());
          }
        });
    assertThat(metric(streams) - before).isLessThan(50 * CLIENTS);
    Checks.eventually(() -> assertThat(metric("akin_index_open_streams")).isZero());
  }

  @Test
  void eachSeesItsOwnWritesAndThenTheDrop() throws Exception {
    load(line(100));
    together(
        client -> {
          for (int i = 1; i <= 5; i++) {
            int place = -10 * client - i;
            api.upsert(name, List.of(Client.item("c" + client, place)));
            assertThat(api.nearest(name, Api.query(place), 1))
                .containsExactly(Api.hit("c" + client, 0));
          }
        });
    api.drop(name);
    together(
        _ -> Checks.assertFails(() -> api.nearest(name, Api.query(0), 1), Status.Code.NOT_FOUND));
  }

  private double metric(String metric) throws IOException, InterruptedException {
    try {
      return Checks.metric(addresses.http(), metric);
    } catch (NoSuchElementException notYetCounted) {
      return 0;
    }
  }

  private static void together(Task task) throws Exception {
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      List<Future<Boolean>> clients =
          IntStream.range(0, CLIENTS)
              .mapToObj(
                  client ->
                      threads.submit(
                          () -> {
                            task.run(client);
                            return true;
                          }))
              .toList();
      for (Future<Boolean> client : clients) {
        client.get();
      }
    }
  }
}
