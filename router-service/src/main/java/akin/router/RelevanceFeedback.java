package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.engine.distance.Distance;
import akin.engine.distance.L2;
import akin.engine.distance.Probe;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.grpc.Context;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Turns good and bad examples into one weighted query. */
final class RelevanceFeedback {
  /*
   * After MARS (Rui, Huang, Ortega and Mehrotra, 1998), with Rocchio's move. A vector goes to the mean
   * of the good examples, and on away from the mean of the bad ones. Values that have no mean become the
   * parts of one query. A feature's weight is multiplied by far / (near + far / 10), where near and far
   * are the mean distances to the good and to the bad examples; without bad ones, far is its scale.
   */
  private static final double REPULSION = 0.25;
  private static final double DAMPING = 0.1;

  private final KnownCollection collection;
  private final Examples.Judged examples;

  RelevanceFeedback(KnownCollection collection, Examples.Judged examples) {
    this.collection = collection;
    this.examples = examples;
  }

  /** Returns the aspects with their examples, and new weights of the same sum. */
  List<Aspect> apply(List<Aspect> aspects) {
    List<Aspect> moved =
        aspects.stream().map(aspect -> aspect.from("the feedback", move(aspect))).toList();
    if (moved.size() == 1) {
      return moved;
    }
    double[] weights =
        moved.stream().mapToDouble(aspect -> aspect.weight() * gain(aspect)).toArray();
    double norm = moved.stream().mapToDouble(Aspect::weight).sum() / Arrays.stream(weights).sum();
    return IntStream.range(0, weights.length)
        .mapToObj(i -> moved.get(i).withWeight(weights[i] * norm))
        .toList();
  }

  private List<ByteString> move(Aspect aspect) {
    List<ByteString> good = parts(examples.good(), aspect);
    List<ByteString> bad = parts(examples.bad(), aspect);
    if (good.isEmpty()) {
      throw invalid("no good example has feature \"%s\"", aspect.feature().name());
    }
    if (aspect.feature().kind() != Kind.VECTOR
        || examples.good().stream().anyMatch(one -> one.values(aspect.position()).size() > 1)) {
      return good;
    }
    double[] toward = mean(good);
    double[] away = bad.isEmpty() ? toward : mean(bad);
    // Histograms cannot go below 0.
    for (double floor : new double[] {Double.NEGATIVE_INFINITY, 0}) {
      float[] point = new float[toward.length];
      for (int j = 0; j < point.length; j++) {
        point[j] = (float) Math.max(floor, toward[j] + REPULSION * (toward[j] - away[j]));
      }
      if (isValid(aspect, Value.of(point))) {
        return List.of(ByteString.copyFrom(Value.of(point).bytes()));
      }
    }
    return good;
  }

  private boolean isValid(Aspect aspect, Value value) {
    try {
      collection.schema().check(aspect.position(), value);
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private static List<ByteString> parts(List<Sample> samples, Aspect aspect) {
    return samples.stream().flatMap(sample -> sample.values(aspect.position()).stream()).toList();
  }

  private static double[] mean(List<ByteString> vectors) {
    double[] mean = new double[vectors.getFirst().size() / Float.BYTES];
    for (Value vector : values(vectors)) {
      float[] floats = vector.floats();
      Arrays.setAll(mean, j -> mean[j] + (double) floats[j] / vectors.size());
    }
    return mean;
  }

  private static List<Value> values(List<ByteString> parts) {
    return Lists.transform(parts, part -> Value.wrap(part.toByteArray()));
  }

  private double gain(Aspect aspect) {
    Distance own = aspect.distance();
    // Ratios of negative distances mean nothing.
    Distance distance = own.least() < 0 ? new L2() : own;
    double near = meanDistance(aspect, distance, examples.good()).orElseThrow();
    double far = meanDistance(aspect, distance, examples.bad()).orElse(aspect.scale());
    return far > 0 ? far / (near + DAMPING * far) : DAMPING;
  }

  /** Measures each of the query's parts to each sample's nearest. */
  private static OptionalDouble meanDistance(
      Aspect aspect, Distance distance, List<Sample> samples) {

    List<Values> rows =
        samples.stream()
            .map(sample -> Values.copyOf(distance.kind(), values(sample.values(aspect.position()))))
            .toList();
    DoubleStream.Builder nearest = DoubleStream.builder();
    for (Value part : values(aspect.examples())) {
      Errors.throwIfCancelled(Context.current());
      Probe probe = distance.from(part);
      for (Values sample : rows) {
        IntStream.range(0, sample.rows())
            .mapToDouble(row -> probe.distanceTo(sample, row))
            .min()
            .ifPresent(nearest);
      }
    }
    return nearest.build().average();
  }
}
