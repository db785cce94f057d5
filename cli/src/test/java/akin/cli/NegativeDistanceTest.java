package akin.cli;

import static akin.cli.Api.hit;
import static akin.cli.Api.query;
import static akin.cli.Checks.assertFails;
import static io.grpc.Status.Code.INVALID_ARGUMENT;
import static org.assertj.core.api.Assertions.assertThat;

import akin.v1.Approximation;
import akin.v1.SearchRequest;
import org.junit.jupiter.api.Test;

/** The router and the nodes under {@code dot}, whose distances lie below zero. */
class NegativeDistanceTest extends OneServer {
  @Test
  void nearestRangeAndStream() throws Exception {
    api.create(name, Api.feature(1, "dot"));
    api.upsert(name, line(100));

    assertThat(api.nearest(name, query(1), 2)).containsExactly(hit("99", -99), hit("98", -98));
    assertThat(api.range(name, query(1), -98)).containsExactly(hit("99", -99), hit("98", -98));
    assertThat(api.new Neighbors(name, query(1)).rest(7)).hasSize(100).startsWith(hit("99", -99));
  }

  @Test
  void aRecallIsTakenButNoEpsilon() throws Exception {
    api.create(name, Api.feature(1, "dot"));
    api.upsert(name, line(100));
    SearchRequest.Builder request =
        SearchRequest.newBuilder().setCollection(name).setQuery(query(1));

    assertThat(api.search(request.setApproximation(Approximation.newBuilder().setRecall(0.9))))
        .hasSize(10);
    assertFails(
        () -> api.search(request.setApproximation(Approximation.newBuilder().setEpsilon(0.1))),
        INVALID_ARGUMENT,
        "epsilon has no meaning for the distance dot");
  }
}
