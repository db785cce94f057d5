package akin.bench;

import static com.google.common.base.Preconditions.checkState;

import akin.engine.search.Neighbor;
import com.google.common.math.Quantiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One pass over numbered queries, which ends with its time or its queries. */
final class Race<Q> {
  private static final int ROWS_PER_WRITE = 250;

  private final Contender<Q> contender;
  private final Pass how;
  private final IntFunction<Q> queries;
  private final int limit;
  private final Answers answers;
  private final int perCall;
  private final AtomicInteger next = new AtomicInteger();
  private final long start = System.nanoTime();

  Race(Contender<Q> contender, Pass how, IntFunction<Q> queries, int limit, Answers answers) {
    this.contender = contender;
    this.how = how;
    this.queries = queries;
    this.limit = limit;
    this.answers = answers;
    perCall = Math.max(1, how.batch());
  }

  Map<String, Number> run() throws Exception {
    Duration cpu = cpuTime();
    List<Double> calls = new ArrayList<>();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      Future<Double> writeRate = threads.submit(this::write);
      double seconds;
      if (how.clients() == 0) {
        calls.addAll(search());
        // What a lone client does between its calls is not the contender's time.
        seconds = calls.stream().mapToDouble(call -> call).sum();
      } else {
        Callable<List<Double>> client = this::search;
        for (var done : threads.invokeAll(Collections.nCopies(how.clients(), client))) {
          calls.addAll(done.get());
        }
        seconds = elapsed();
      }
      double busy = cpuTime().minus(cpu).toNanos() / 1e9 / elapsed();
      Map<Integer, Double> percentiles = Quantiles.percentiles().indexes(50, 99).compute(calls);
      return Map.of(
          "queries",
          calls.size() * perCall,
          "rate",
          calls.size() * perCall / seconds,
          "median_ms",
          percentiles.getOrDefault(50, 0.0) * 1e3,
          "p99_ms",
          percentiles.getOrDefault(99, 0.0) * 1e3,
          "client_busy",
          busy,
          "write_rate",
          writeRate.get());
    }
  }

  /** Returns the seconds that each call took. */
  private List<Double> search() throws Exception {
    List<Double> calls = new ArrayList<>();
    do {
      int first = next.getAndAdd(perCall);
      if (first > limit - perCall) {
        break;
      }
      List<Q> call = IntStream.range(first, first + perCall).mapToObj(queries).toList();
      double before = elapsed();
      List<List<Neighbor>> found = contender.search(call, how);
      calls.add(elapsed() - before);
      checkState(found.size() == perCall, "%s answers to %s queries", found.size(), perCall);
      for (int i = 0; i < perCall; i++) {
        answers.put(first + i, found.get(i));
      }
    } while (elapsed() < how.seconds());
    return calls;
  }

  /** Returns the rate of acknowledged writes. A writer that was held up catches up. */
  private double write() throws Exception {
    if (how.writeRate() == 0) {
      return 0;
    }
    int written = 0;
    while (elapsed() < how.seconds()) {
      int due = (int) (elapsed() * how.writeRate()) + ROWS_PER_WRITE - written;
      if (due < ROWS_PER_WRITE) {
        Thread.sleep(5);
      } else {
        contender.rewrite(due);
        written += due;
      }
    }
    return written / elapsed();
  }

  private double elapsed() {
    return (System.nanoTime() - start) / 1e9;
  }

  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
