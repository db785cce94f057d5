package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import akin.v1.Hit;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What has been written, and what a search may therefore see. Each item goes through numbered
 * versions, which decide its vector; every fifth is a delete. One thread writes any one item.
 */
final class Ledger {
  static final int ITEMS = 1200;
  static final int DIMENSION = 6;

  private final AtomicIntegerArray attempted = new AtomicIntegerArray(ITEMS);
  private final AtomicIntegerArray acknowledged = new AtomicIntegerArray(ITEMS);

  /** Small integers, so that the sums are exact. */
  static float[] vector(int item, int version) {
    SplittableRandom random = new SplittableRandom((long) item << 32 | version);
    float[] vector = new float[DIMENSION];
    for (int i = 0; i < DIMENSION; i++) {
      vector[i] = random.nextInt(200);
    }
    return vector;
  }

  static boolean isDelete(int version) {
    return version % 5 == 0;
  }

  /** Returns the version to write next: the same as before, if that was never acknowledged. */
  int attempt(int item) {
    int version = acknowledged.get(item) + 1;
    attempted.set(item, version);
    return version;
  }

  void acknowledge(int item) {
    acknowledged.set(item, attempted.get(item));
  }

  /** Returns the oldest version of each item that a search which begins now may see. */
  int[] floor() {
    return IntStream.range(0, ITEMS).map(acknowledged::get).toArray();
  }

  /** Holds an answer to brute force over some choice of versions from the floor until now. */
  void check(int[] floor, float[] query, int k, List<Hit> hits) {
    assertThat(hits).hasSizeLessThanOrEqualTo(k).extracting(Hit::getId).doesNotHaveDuplicates();
    check(floor, query, hits, hits.size() == k, false);
  }

  /** Across a failover, an item that is rewritten meanwhile may come twice or not at all. */
  void checkStream(int[] floor, float[] query, List<Hit> hits) {
    check(floor, query, hits, false, true);
  }

  private void check(int[] floor, float[] query, List<Hit> hits, boolean full, boolean stream) {
    for (int i = 1; i < hits.size(); i++) {
      assertThat(isAfter(hits.get(i).getDistance(), hits.get(i).getId(), hits.get(i - 1))).isTrue();
    }
    Map<String, List<Hit>> found = hits.stream().collect(Collectors.groupingBy(Hit::getId));
    for (int item = 0; item < ITEMS; item++) {
      String id = Integer.toString(item);
      int ceiling = attempted.get(item);
      List<Double> possible = new ArrayList<>();
      boolean mayLack = stream && ceiling > floor[item];
      for (int version = floor[item]; version <= ceiling; version++) {
        double distance = distance(query, vector(item, version));
        mayLack |= isDelete(version) || (full && isAfter(distance, id, hits.getLast()));
        if (!isDelete(version)) {
          possible.add(distance);
        }
      }
      List<Double> seen = Lists.transform(found.getOrDefault(id, List.of()), Hit::getDistance);
      if (seen.isEmpty() ? !mayLack : !possible.containsAll(seen)) {
        throw new AssertionError(
            "item %s is at %s, which fits none of its versions %d to %d"
                .formatted(id, seen, floor[item], ceiling));
      }
    }
  }

  private static boolean isAfter(double distance, String id, Hit last) {
    return distance > last.getDistance()
        || (distance == last.getDistance() && id.compareTo(last.getId()) > 0);
  }

  private static double distance(float[] one, float[] other) {
    return Math.sqrt(
        IntStream.range(0, DIMENSION)
            .mapToDouble(i -> (one[i] - other[i]) * (one[i] - other[i]))
            .sum());
  }
}
