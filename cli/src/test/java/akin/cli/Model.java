package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import akin.v1.Hit;
import akin.v1.Query;
import com.google.common.collect.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What a collection should hold, and its brute-force answers. It shares no code with the engine.
 */
final class Model {
  final Map<String, float[]> items = new ConcurrentHashMap<>();
  private final List<Double> matrix;

  /** Takes the matrix of a quadratic form, or an empty list for l2. */
  Model(List<Double> matrix) {
    this.matrix = matrix;
  }

  List<Hit> ranking(float[] query) {
    return items.entrySet().stream()
        .map(item -> Api.hit(item.getKey(), distance(query, item.getValue())))
        .sorted(Comparator.comparingDouble(Hit::getDistance).thenComparing(Hit::getId))
        .toList();
  }

  private double distance(float[] x, float[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      double difference = (double) x[i] - y[i];
      if (matrix.isEmpty()) {
        sum += difference * difference;
      }
      for (int j = 0; j < x.length && difference != 0 && !matrix.isEmpty(); j++) {
        sum += difference * matrix.get(i * x.length + j) * ((double) x[j] - y[j]);
      }
    }
    return Math.sqrt(sum);
  }

  /** Checks k-NN, range and next-NN, where {@code query} stands for {@code vector}. */
  void check(Api api, String collection, Query query, float[] vector) throws Exception {
    List<Hit> truth = ranking(vector);
    double radius = truth.get(30).getDistance() * (matrix.isEmpty() ? 1 : 1 + 1e-9);
    assertSame(api.nearest(collection, query, 10), truth.subList(0, 10));
    assertSame(
        api.range(collection, query, radius),
        truth.stream().filter(hit -> hit.getDistance() <= radius).toList());
    assertSame(api.new Neighbors(collection, query).rest(97), truth);
  }

  private static void assertSame(List<Hit> hits, List<Hit> truth) {
    assertThat(Lists.transform(hits, Hit::getId)).isEqualTo(Lists.transform(truth, Hit::getId));
    assertThat(hits.stream().mapToDouble(Hit::getDistance).toArray())
        .containsExactly(truth.stream().mapToDouble(Hit::getDistance).toArray(), within(1e-12));
  }
}
