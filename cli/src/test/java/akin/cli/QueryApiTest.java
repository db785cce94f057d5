package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import akin.common.AttributeValues;
import akin.common.Wire;
import akin.v1.AttributeValue;
import akin.v1.Explanation;
import akin.v1.FeatureValue;
import akin.v1.FeatureValues;
import akin.v1.Feedback;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.PlanExplanation;
import akin.v1.Query;
import akin.v1.SearchRequest;
import akin.v1.SearchResponse;
import akin.v1.Stage;
import akin.v1.Term;
import akin.v1.UpdateAttributesRequest;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Worked examples of sums, filters, feedback, subsequences and explanations, and their refusals.
 */
class QueryApiTest extends OneServer {
  private static Item pair(String id, float a, float b) {
    return Item.newBuilder()
        .setId(id)
        .addFeatures(FeatureValue.newBuilder().setName("a").setVector(Wire.vector(a)))
        .addFeatures(FeatureValue.newBuilder().setName("b").setVector(Wire.vector(b)))
        .build();
  }

  private void loadPairs(double scaleOfB, Item... items) throws Exception {
    api.create(
        name,
        Api.feature(1, "l2").setName("a"),
        Api.feature(1, "l1").setName("b").setScale(scaleOfB));
    api.upsert(name, List.of(items));
  }

  private static Query.Builder fromOrigin() {
    return Query.newBuilder()
        .setValues(FeatureValues.newBuilder().addAllFeatures(pair("", 0, 0).getFeaturesList()));
  }

  private static Term.Builder term(String feature, double weight) {
    return Term.newBuilder().setFeature(feature).setWeight(weight);
  }

  private static Query feedback(List<String> good, List<String> bad) {
    Feedback.Builder feedback = Feedback.newBuilder();
    good.forEach(id -> feedback.addGoodBuilder().setItemId(id));
    bad.forEach(id -> feedback.addBadBuilder().setItemId(id));
    return Query.newBuilder().setFeedback(feedback).build();
  }

  private static List<Item> numbered(int count) {
    return line(count).stream()
        .map(
            item ->
                item.toBuilder()
                    .putAttributes("n", AttributeValues.toMessage(Long.valueOf(item.getId())))
                    .build())
        .toList();
  }

  private SearchResponse last(SearchRequest.Builder request) throws Exception {
    List<SearchResponse> runs = new ArrayList<>();
    Client.drain(api.client.searches().search(request.setCollection(name).build()), runs::add);
    return runs.getLast();
  }

  private void assertRefused(Query.Builder query, String... words) {
    Checks.assertFails(
        () -> api.nearest(name, query.build(), 1), Status.Code.INVALID_ARGUMENT, words);
  }

  @Test
  void theBestSumIsBestInNoFeature() throws Exception {
    loadPairs(0, pair("A", 0, 10), pair("B", 10, 0), pair("C", 4, 4));

    Hit hit = api.nearest(name, fromOrigin().build(), 1).getFirst();

    assertThat(hit.getId()).isEqualTo("C");
    assertThat(hit.getDistance()).isEqualTo(8);
    assertThat(hit.getSharesList()).extracting(akin.v1.Share::getShare).containsExactly(4.0, 4.0);
  }

  @Test
  void aShareIsTheWeightedDistanceOverTheScale() throws Exception {
    loadPairs(4, pair("A", 1, 10));
    assertThat(
            api.nearest(name, fromOrigin().addTerms(term("b", 2)).addTerms(term("a", 3)).build(), 1)
                .getFirst()
                .getSharesList())
        .extracting(akin.v1.Share::getShare)
        .containsExactly(5.0, 3.0);
    assertThat(api.nearest(name, fromOrigin().setFeature("b").build(), 1))
        .containsExactly(Api.hit("A", 10));
  }

  @Test
  void feedbackMovesTheQueryAndLeavesItsExamplesOut() throws Exception {
    load(line(100));
    assertThat(api.nearest(name, feedback(List.of("40", "60"), List.of()), 1))
        .containsExactly(Api.hit("50", 0));
    assertThat(api.nearest(name, feedback(List.of("40", "60"), List.of("10")), 2))
        .containsExactly(Api.hit("59", 1), Api.hit("61", 1));
  }

  @Test
  void feedbackFavoursTheFeatureInWhichGoodExamplesAgree() throws Exception {
    loadPairs(
        0,
        pair("good1", 0, -10),
        pair("good2", 0, 10),
        pair("bad", 8, 0),
        pair("alike", -2, 9),
        pair("between", 3, 0));

    List<Hit> hits = api.nearest(name, feedback(List.of("good1", "good2"), List.of("bad")), 5);

    assertThat(hits).extracting(Hit::getId).containsExactly("alike", "between");
    assertThat(hits.getFirst().getShares(0).getWeight()).isGreaterThan(1.9);
    assertThat(hits.getFirst().getSharesList().stream().mapToDouble(akin.v1.Share::getWeight).sum())
        .isCloseTo(2, within(1e-12));
  }

  @Test
  void aFilterThatOnlyTheFarthestPassFindsThem() throws Exception {
    load(numbered(3000));
    api.awaitSettled(name);
    for (String filter : List.of("n >= 2995", "n * 2 >= 5990")) {
      assertThat(api.nearest(name, Api.query(0).toBuilder().setFilter(filter).build(), 10))
          .extracting(Hit::getId)
          .containsExactly("2995", "2996", "2997", "2998", "2999");
    }
  }

  @Test
  void anAttributeCanBeFilteredOnOnceItIsWritten() throws Exception {
    load(line(3));
    Query.Builder query = Api.query(0).toBuilder().setFilter("n == 2");
    assertRefused(query, "n");
    api.upsert(name, numbered(3));
    assertThat(api.nearest(name, query.build(), 10)).containsExactly(Api.hit("2", 2));
  }

  @Test
  void concurrentUpdatesOfOneItemAllHold() throws Exception {
    load(line(1));
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (long i = 0; i < 20; i++) {
        UpdateAttributesRequest request =
            UpdateAttributesRequest.newBuilder()
                .setCollection(name)
                .setId("0")
                .putSet("a" + i, AttributeValues.toMessage(i))
                .build();
        var _ = threads.submit(() -> api.client.items().updateAttributes(request));
      }
    }
    assertThat(api.get(name, "0").getAttributesMap()).hasSize(20);
  }

  @Test
  void aCutOutStretchFindsItsOwnOffsetPastAFlatOne() throws Exception {
    float[] series = new float[5000];
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 1000; i < series.length; i++) {
      series[i] = series[i - 1] + (float) (1e-6 * random.nextGaussian());
    }
    api.create(name, Api.feature(0, "dtw:5").setNormalize(true));
    api.upsert(name, List.of(Client.item("walk", series)));

    List<Hit> hits =
        api.nearest(
            name,
            Api.query(Arrays.copyOfRange(series, 3210, 3310)).toBuilder()
                .setSubsequence(true)
                .build(),
            1000);

    assertThat(hits.getFirst().getLocator().getOffset()).isEqualTo(3210);
    assertThat(hits.getFirst().getDistance()).isZero();
    assertThat(hits).hasSizeBetween(25, 50).allMatch(hit -> Double.isFinite(hit.getDistance()));
  }

  @Test
  void anExplanationAccountsForEveryRow() throws Exception {
    SplittableRandom random = new SplittableRandom(3);
    load(
        IntStream.range(0, 30_000)
            .mapToObj(i -> Client.item("" + i, random.nextFloat(), random.nextFloat()))
            .toList());
    api.awaitSettled(name);

    Explanation explanation =
        last(SearchRequest.newBuilder().setQuery(Api.query(0.5f, 0.5f)).setExplain(true))
            .getExplanation();

    List<PlanExplanation> plans =
        explanation.getShardsList().stream()
            .flatMap(shard -> shard.getPlansList().stream())
            .toList();
    assertThat(explanation.getShardsList())
        .hasSize(3)
        .allMatch(shard -> shard.getRoundTrips() == 1 && shard.getSeconds() > 0);
    assertThat(plans).extracting(PlanExplanation::getPlan).contains("VP-tree");
    assertThat(plans.stream().mapToLong(PlanExplanation::getRows).sum()).isEqualTo(30_000);
    assertThat(plans.stream().mapToLong(PlanExplanation::getDistances).sum()).isBetween(10L, 3000L);
    assertThat(plans)
        .allMatch(
            plan ->
                plan.getStagesList().stream().mapToLong(Stage::getPruned).sum()
                        + plan.getDistances()
                    == plan.getRows());
  }

  @Test
  void equalNumbersAreOneGroupAndKeepTheirType() throws Exception {
    List<AttributeValue> values =
        Stream.of(20.0, 20L, 21L).map(AttributeValues::toMessage).toList();
    load(
        IntStream.range(0, 3)
            .mapToObj(
                i -> Client.item("" + i, i).toBuilder().putAttributes("n", values.get(i)).build())
            .toList());
    assertThat(api.nearest(name, Api.query(0).toBuilder().setGroupBy("n").build(), 5))
        .extracting(Hit::getGroup)
        .containsExactly(values.get(0), values.get(2));
  }

  @Test
  void anUpdateOfNoItemTeachesTheSchemaNothing() throws Exception {
    load(line(1));
    UpdateAttributesRequest update =
        UpdateAttributesRequest.newBuilder()
            .setCollection(name)
            .setId("z")
            .putSet("n", AttributeValues.toMessage(1L))
            .build();
    Checks.assertFails(() -> api.client.items().updateAttributes(update), Status.Code.NOT_FOUND);
    assertThat(api.client.describe(name).getCollection().getSchema().getAttributesList()).isEmpty();
  }

  @Test
  void aPageTokenServesOnlyItsOwnQuery() throws Exception {
    load(line(5));
    String token =
        last(SearchRequest.newBuilder().setQuery(Api.query(0)).setK(2)).getNextPageToken();
    Checks.assertFails(
        () -> last(SearchRequest.newBuilder().setQuery(Api.query(1)).setPageToken(token)),
        Status.Code.INVALID_ARGUMENT,
        "not from this query");
    Checks.assertFails(
        () -> last(SearchRequest.newBuilder().setQuery(Api.query(0)).setPageToken("?")),
        Status.Code.INVALID_ARGUMENT,
        "page token");
  }

  @Test
  void badTermsAreRefusedWithTheReason() throws Exception {
    loadPairs(0, pair("A", 0, 10));
    assertRefused(
        fromOrigin().addTerms(term("a", -1)), "weight of feature \"a\" is -1.0", "not negative");
    assertRefused(fromOrigin().addTerms(term("a", 0)), "all weights are 0");
    assertRefused(
        fromOrigin().addTerms(term("a", 1).addCoordinateWeights(-2)), "position 0 is negative");
    assertRefused(fromOrigin().addTerms(term("a", 1).addMatrix(-1)), "not positive semi-definite");
    assertRefused(fromOrigin().addTerms(term("b", 1).addMatrix(1)), "only l2 and quadratic");
    assertRefused(
        Api.query(0).toBuilder().addTerms(term("a", 1)).addTerms(term("b", 1)), "a value of each");
    assertRefused(Query.newBuilder().setFeature("a").setText("x"), "kind vector");
    assertRefused(fromOrigin().setFeature("a").setSubsequence(true), "needs series");
  }

  @Test
  void mistypedFiltersAreRefusedWithTheReason() throws Exception {
    load(numbered(3));
    assertRefused(Api.query(0).toBuilder().setFilter("m > 1"), "m");
    assertRefused(Api.query(0).toBuilder().setFilter("n > 'one'"), ">");
    assertRefused(Api.query(0).toBuilder().setFilter("n >"), "column");
    assertRefused(Api.query(0).toBuilder().setGroupBy("m"), "no attribute \"m\"", "has n");
  }

  @Test
  void anInvalidPolygonIsRefusedWithTheReason() throws Exception {
    api.create(name, Api.feature(0, "geometry"));
    assertRefused(
        Query.newBuilder().setGeometry("POLYGON ((0 0, 2 2, 2 0, 0 2, 0 0))"), "intersection");
  }
}
