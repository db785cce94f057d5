package akin.bench;

import akin.cli.files.NpyFile;
import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;

/** The files of a data set, and the distance to search it by. */
record Workload(NpyFile base, List<float[]> queries, List<float[]> warmUp, String distance)
    implements Queries<float[]> {
  private static final float NUDGE = 0.05f;

  /** Reads the first two arguments of each program: the set's folder, and the distance. */
  static Workload of(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    return new Workload(
        new NpyFile(folder.resolve("base.npy")),
        ImmutableList.copyOf(new NpyFile(folder.resolve("queries.npy"))),
        ImmutableList.copyOf(new NpyFile(folder.resolve("warm-up.npy"))),
        arguments[1]);
  }

  @Override
  public IntFunction<float[]> timed(Pass how) {
    return this::query;
  }

  @Override
  public IntFunction<float[]> warmUp(Pass how) {
    return number -> warmUp.get(number % warmUp.size());
  }

  /**
   * Returns a query that no other number gives. A load can outlast the set's queries, so each
   * further lap moves them a little, each time towards another warm-up query.
   */
  private float[] query(int number) {
    float[] query = queries.get(number % queries.size());
    int lap = number / queries.size();
    if (lap == 0) {
      return query;
    }
    float[] towards = warmUp.get((number % queries.size() + lap) % warmUp.size());
    float[] moved = new float[query.length];
    for (int i = 0; i < moved.length; i++) {
      moved[i] = query[i] + NUDGE * (towards[i] - query[i]);
    }
    return moved;
  }
}
