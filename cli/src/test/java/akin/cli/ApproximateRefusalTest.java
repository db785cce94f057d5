package akin.cli;

import static akin.cli.Api.feature;
import static akin.cli.Checks.assertFails;
import static io.grpc.Status.Code.INVALID_ARGUMENT;
import static org.assertj.core.api.Assertions.assertThat;

import akin.common.Limits;
import akin.v1.Approximation;
import akin.v1.Plan;
import akin.v1.Query;
import akin.v1.SearchRequest;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Approximate searches that cannot be answered are refused with what to fix. */
class ApproximateRefusalTest extends OneServer {
  private static final Query LSH = Api.query(1).toBuilder().setPlan(Plan.PLAN_LSH).build();

  @Test
  void badValues() throws Exception {
    load(line(3));
    assertRefused(request().setApproximation(Approximation.newBuilder()), "an epsilon or a recall");
    for (double epsilon : new double[] {-0.1, Double.NaN, Double.POSITIVE_INFINITY}) {
      assertRefused(withEpsilon(epsilon), "epsilon is " + epsilon, "0 or more");
    }
    for (double recall : new double[] {0, -1, 95, Double.NaN}) {
      assertRefused(withRecall(recall), "recall is " + recall, "at most 1");
    }
  }

  @Test
  void moreThanOneRound() throws Exception {
    api.create(name, feature(1, "l2").setLsh(true));
    api.upsert(name, line(3));
    assertRefused(withEpsilon(1).setRadius(5), "drop the radius or epsilon");
    assertRefused(withRecall(0.9).setRadius(5).setK(1), "drop the radius or the recall");
    assertRefused(request().setQuery(LSH).setRadius(5), "drop the radius or the plan lsh");
    assertFails(() -> api.new Neighbors(name, LSH).next(1), INVALID_ARGUMENT, "next-NN stream");

    assertThat(api.search(withEpsilon(1).setK(Limits.APPROXIMATE_K))).hasSize(3);
    assertRefused(withEpsilon(1).setK(Limits.APPROXIMATE_K + 1), "is 10000; lower k");
    assertRefused(request().setQuery(LSH).setK(Limits.APPROXIMATE_K + 1), "drop the plan lsh");
  }

  @Test
  void lshWithoutItsIndex() throws Exception {
    load(line(3));
    assertFails(
        () -> api.batch(name, List.of(Api.query(1), LSH), 1),
        INVALID_ARGUMENT,
        "query 1: feature \"vector\" has no LSH index");
  }

  @Test
  void lshWithEpsilon() throws Exception {
    api.create(name, feature(1, "cosine").setLsh(true));
    assertRefused(withEpsilon(1).setQuery(LSH), "cannot guarantee an epsilon");
  }

  @Test
  void lshUnderADistanceWithoutAHashFamily() {
    assertFails(
        () -> api.create(name, feature(1, "quadratic").addMatrix(1).setLsh(true)),
        INVALID_ARGUMENT,
        "needs the distance l2 or cosine, not quadratic");
  }

  private SearchRequest.Builder request() {
    return SearchRequest.newBuilder().setCollection(name).setQuery(Api.query(1));
  }

  private SearchRequest.Builder withEpsilon(double epsilon) {
    return request().setApproximation(Approximation.newBuilder().setEpsilon(epsilon));
  }

  private SearchRequest.Builder withRecall(double recall) {
    return request().setApproximation(Approximation.newBuilder().setRecall(recall));
  }

  private void assertRefused(SearchRequest.Builder request, String... words) {
    assertFails(() -> api.search(request), INVALID_ARGUMENT, words);
  }
}
