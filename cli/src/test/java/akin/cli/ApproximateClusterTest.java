package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import akin.common.Wire;
import akin.engine.Corpus;
import akin.engine.Shortfall;
import akin.engine.search.Id;
import akin.engine.search.Neighbor;
import akin.v1.Approximation;
import akin.v1.BatchSearchRequest;
import akin.v1.BatchSearchResponse;
import akin.v1.Certificate;
import akin.v1.Hit;
import akin.v1.Plan;
import akin.v1.Query;
import akin.v1.SearchRequest;
import akin.v1.SearchResponse;
import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds approximate answers from three nodes, and their certificates, to brute force. */
@Timeout(300)
class ApproximateClusterTest {
  private record Case(Query query, List<Neighbor> truth) {}

  @TempDir Path folder;

  /** Clusters, ties on a lattice, points far from the origin, and fewer items than k. */
  @ParameterizedTest
  @ValueSource(longs = {1, 7, 86, 19})
  void promisesAndCertificatesHold(long seed) throws Exception {
    Corpus corpus = new Corpus(seed);
    try (ThreeNodes nodes = new ThreeNodes(corpus, folder)) {
      int missing = 0;
      for (int feature = 0; feature < 2; feature++) {
        List<Approximation> approximations = new ArrayList<>();
        for (double epsilon : corpus.features.get(feature).epsilons()) {
          approximations.add(Approximation.newBuilder().setEpsilon(epsilon).build());
        }
        approximations.add(Approximation.newBuilder().setRecall(0.3).build());
        for (Approximation approximation : approximations) {
          List<Case> cases = cases(nodes.api, corpus, feature, approximation);
          for (int k : new int[] {1, 10, 200}) {
            missing += search(nodes.api, cases, approximation, k);
          }
        }
      }
      if (seed != 19) {
        assertThat(missing).as("answers that are not the exact one").isPositive();
      }
    }
  }

  /** Returns queries by vector and by id, under each plan that allows the approximation. */
  private static List<Case> cases(Api api, Corpus corpus, int feature, Approximation approximation)
      throws Exception {
    Corpus.FeatureRecipe recipe = corpus.features.get(feature);
    List<Plan> plans = Lists.newArrayList(Plan.PLAN_UNSPECIFIED, Plan.PLAN_TREE, Plan.PLAN_FILTER);
    if (recipe.lsh() && approximation.hasRecall()) {
      plans.add(Plan.PLAN_LSH);
    }
    List<Case> cases = new ArrayList<>();
    for (Plan plan : plans) {
      Query.Builder query = Query.newBuilder().setFeature(recipe.name()).setPlan(plan);
      float[] vector = corpus.vector(feature);
      List<Neighbor> truth = corpus.bruteForce(feature, vector);
      cases.add(new Case(query.setVector(Wire.vector(vector)).build(), truth));
      if (!truth.isEmpty()) {
        Id id = truth.getFirst().id();
        float[] stored =
            Wire.floats(
                api.get(ThreeNodes.COLLECTION, id.toString()).getFeatures(feature).getVector());
        cases.add(
            new Case(
                query.setItemId(id.toString()).build(),
                corpus.bruteForce(feature, stored).stream()
                    .filter(neighbor -> !neighbor.id().equals(id))
                    .toList()));
      }
    }
    return cases;
  }

  /** Checks a batch, and returns how many of its answers differ from the exact ones. */
  private static int search(Api api, List<Case> cases, Approximation approximation, int k)
      throws Exception {
    List<BatchSearchResponse> answers = new ArrayList<>();
    Client.drain(
        api.client
            .searches()
            .batchSearch(
                BatchSearchRequest.newBuilder()
                    .setCollection(ThreeNodes.COLLECTION)
                    .addAllQueries(Lists.transform(cases, Case::query))
                    .setK(k)
                    .setApproximation(approximation)
                    .build()),
        answers::add);
    assertThat(answers).hasSameSizeAs(cases).noneMatch(BatchSearchResponse::getExact);
    int differing = 0;
    for (BatchSearchResponse answer : answers) {
      List<Neighbor> truth = cases.get(answer.getQueryIndex()).truth();
      List<Neighbor> hits = answer.getHitsList().stream().map(Wire::neighbor).toList();
      Shortfall shortfall = new Shortfall(truth, k, hits);
      checkCertificate(answer.getCertificate(), hits, truth);
      if (approximation.hasEpsilon()) {
        shortfall.isWithin(approximation.getEpsilon());
        assertThat(hits)
            .allMatch(
                hit ->
                    hit.distance() / (1 + approximation.getEpsilon())
                        <= answer.getCertificate().getUnseenBound());
      }
      differing += hits.equals(truth.subList(0, hits.size())) ? 0 : 1;
    }
    return differing;
  }

  private static void checkCertificate(
      Certificate certificate, List<Neighbor> hits, List<Neighbor> truth) {
    double bound = certificate.getUnseenBound();
    int proven = certificate.getProvenCount();
    assertThat(hits.subList(0, proven)).isEqualTo(truth.subList(0, proven));
    assertThat(hits.subList(proven, hits.size())).noneMatch(hit -> hit.distance() < bound);
    assertThat(truth.stream().filter(neighbor -> neighbor.distance() < bound)).isSubsetOf(hits);
  }

  @Test
  void aNodesRunMayOutgrowAnOrdinaryMessage() throws Exception {
    int k = 1500;
    List<Hit> line =
        IntStream.range(0, k).mapToObj(i -> Api.hit("%4096d".formatted(i), i)).toList();
    // This corpus has one shard, so one node holds all 6 MB of ids.
    try (ThreeNodes nodes = new ThreeNodes(new Corpus(0), folder)) {
      nodes.api.create("line", Api.feature(1, "l2"));
      nodes.api.upsert(
          "line",
          Lists.transform(line, hit -> Client.item(hit.getId(), (float) hit.getDistance())));
      List<SearchResponse> runs = new ArrayList<>();
      Client.drain(
          nodes
              .api
              .client
              .searches()
              .search(
                  SearchRequest.newBuilder()
                      .setCollection("line")
                      .setQuery(Api.query(0))
                      .setK(k)
                      .setApproximation(Approximation.newBuilder().setEpsilon(1))
                      .build()),
          runs::add);

      Certificate all = Certificate.newBuilder().setUnseenBound(k - 1).setProvenCount(k).build();
      assertThat(runs).hasSizeGreaterThan(1).noneMatch(SearchResponse::getExact);
      assertThat(runs).extracting(SearchResponse::getCertificate).containsOnly(all);
      assertThat(runs).flatExtracting(SearchResponse::getHitsList).isEqualTo(line);
    }
  }
}
