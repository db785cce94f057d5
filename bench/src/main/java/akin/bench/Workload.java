package akin.bench;

import akin.cli.files.NpyFile;
import akin.engine.search.Neighbor;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The files that {@code run.py} has prepared, and the timing of searches over them. */
final class Workload {
  static final int K = 10;

  /** Long enough for the JIT to finish, although it shares the one core. */
  private static final Duration WARM_UP = Duration.ofSeconds(15);

  /** Answers each of some queries. */
  interface Searcher {
    List<List<Neighbor>> search(List<float[]> queries) throws Exception;
  }

  /** The rate of each pass, and all answers in order, as JSON for {@code run.py}. */
  record Result(List<Double> rates, List<List<String>> ids, List<List<Double>> distances) {}

  final NpyFile base;
  private final List<float[]> warmUp;
  private final List<List<float[]>> passes;

  Workload(Path folder, int queriesPerPass) throws IOException {
    base = new NpyFile(folder.resolve("base.npy"));
    warmUp = ImmutableList.copyOf(new NpyFile(folder.resolve("warm-up.npy")));
    passes =
        Lists.partition(
            ImmutableList.copyOf(new NpyFile(folder.resolve("queries.npy"))), queriesPerPass);
  }

  /** Times each pass by the wall clock. No timed query is seen before, or twice. */
  Result time(Searcher searcher) throws Exception {
    Iterator<List<float[]>> batches = Iterators.cycle(Lists.partition(warmUp, 100));
    for (long end = System.nanoTime() + WARM_UP.toNanos(); System.nanoTime() < end; ) {
      searcher.search(batches.next());
    }
    List<Double> rates = new ArrayList<>();
    List<List<Neighbor>> answers = new ArrayList<>();
    for (List<float[]> pass : passes) {
      long start = System.nanoTime();
      answers.addAll(searcher.search(pass));
      rates.add(pass.size() * 1e9 / (System.nanoTime() - start));
    }
    return new Result(
        rates,
        Lists.transform(answers, hits -> Lists.transform(hits, hit -> hit.id().toString())),
        Lists.transform(answers, hits -> Lists.transform(hits, Neighbor::distance)));
  }

  static void report(Map<String, Object> results) {
    System.out.println(new Gson().toJson(results));
  }
}
