package akin.extractor.descriptor;

import java.util.List;
import java.util.stream.IntStream;

/** Fits a long list into a number of parts, evenly from its start to its end. */
public final class Spread {
  private Spread() {}

  /** Cuts a list into at most so many runs, whose lengths differ by at most one. */
  public static <T> List<List<T>> runs(List<T> all, int most) {
    long size = all.size();
    int count = Math.min(all.size(), most);
    return IntStream.range(0, count)
        .mapToObj(i -> all.subList((int) (i * size / count), (int) ((i + 1) * size / count)))
        .toList();
  }

  /** Returns the middle one of each run. */
  public static <T> List<T> sample(List<T> all, int most) {
    return runs(all, most).stream().map(run -> run.get(run.size() / 2)).toList();
  }
}
