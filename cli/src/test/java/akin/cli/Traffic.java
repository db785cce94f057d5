package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import akin.v1.Hit;
import akin.v1.NextNeighborsRequest;
import com.google.common.collect.Lists;
import io.grpc.StatusException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** Writers and readers that go on through faults, and hold every answer to a {@link Ledger}. */
final class Traffic implements AutoCloseable {
  static final String COLLECTION = "ledger";
  private static final int WRITERS = 2;
  private static final int CLIENTS = WRITERS + 2;
  private static final int BATCH = 20;

  /** The routers that a load balancer would pick from. */
  final List<Api> routers = new CopyOnWriteArrayList<>();

  final Queue<String> failures = new ConcurrentLinkedQueue<>();
  final Queue<Throwable> wrong = new ConcurrentLinkedQueue<>();
  final AtomicLong writes = new AtomicLong();
  final AtomicLong answers = new AtomicLong();

  private final Ledger ledger = new Ledger();
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

  /** For each client, when its latest call that succeeded began. */
  private final AtomicLongArray served = new AtomicLongArray(CLIENTS);

  private final AtomicLong longestGap = new AtomicLong();
  private volatile boolean stopped;

  void start(long seed) {
    for (int i = 0; i < CLIENTS; i++) {
      int client = i;
      var _ = threads.submit(() -> run(client, new SplittableRandom(seed + client)));
    }
  }

  private Void run(int client, SplittableRandom random) throws InterruptedException {
    for (long last = System.nanoTime(); !stopped; Thread.sleep(25)) {
      long start = System.nanoTime();
      List<Api> choice = List.copyOf(routers);
      Api api = choice.get(random.nextInt(choice.size()));
      try {
        if (client < WRITERS) {
          write(api, (random.nextInt(Ledger.ITEMS / BATCH / WRITERS) * WRITERS + client) * BATCH);
        } else {
          read(api, random);
        }
        served.set(client, start);
        longestGap.accumulateAndGet(System.nanoTime() - last, Math::max);
        last = System.nanoTime();
      } catch (StatusException e) {
        failures.add(e.getMessage());
      } catch (AssertionError | RuntimeException e) {
        wrong.add(e);
      }
    }
    return null;
  }

  private void write(Api api, int first) throws StatusException, InterruptedException {
    List<Integer> items = IntStream.range(first, first + BATCH).boxed().toList();
    int version = items.stream().mapToInt(ledger::attempt).distinct().sum();
    if (Ledger.isDelete(version)) {
      api.delete(COLLECTION, Lists.transform(items, String::valueOf));
    } else {
      api.upsert(
          COLLECTION,
          Lists.transform(items, item -> Client.item("" + item, Ledger.vector(item, version))));
    }
    items.forEach(ledger::acknowledge);
    writes.addAndGet(BATCH);
  }

  /** Asks for a few items, for all, or for all in a stream of several rounds. */
  void read(Api api, SplittableRandom random) throws StatusException, InterruptedException {
    float[] query = Ledger.vector(-1, random.nextInt(1 << 30));
    int[] floor = ledger.floor();
    if (random.nextInt(3) == 0) {
      ledger.checkStream(floor, query, stream(api, query));
    } else {
      int k = random.nextBoolean() ? 50 : Ledger.ITEMS;
      ledger.check(floor, query, k, api.nearest(COLLECTION, Api.query(query), k));
    }
    answers.incrementAndGet();
  }

  private static List<Hit> stream(Api api, float[] query)
      throws StatusException, InterruptedException {
    var call = api.client.searches().nextNeighbors();
    List<Hit> hits = new ArrayList<>();
    call.write(
        NextNeighborsRequest.newBuilder()
            .setCollection(COLLECTION)
            .setQuery(Api.query(query))
            .setCount(30)
            .build());
    call.write(NextNeighborsRequest.newBuilder().setCount(10L * Ledger.ITEMS).build());
    Client.drain(call, run -> hits.addAll(run.getHitsList()));
    return hits;
  }

  /** Waits until every client has been served a call that began after now. */
  void awaitService() throws Exception {
    long now = System.nanoTime();
    Checks.eventually(
        () -> {
          for (int client = 0; client < CLIENTS && wrong.isEmpty(); client++) {
            assertThat(served.get(client) - now)
                .as("client %d; failures: %s", client, failures.peek())
                .isPositive();
          }
        });
  }

  /** Returns the longest that a client has gone without success since this was last called. */
  Duration takeLongestGap() {
    return Duration.ofNanos(longestGap.getAndSet(0));
  }

  @Override
  public void close() {
    stopped = true;
    threads.close();
  }
}
