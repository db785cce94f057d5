package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import akin.common.AttributeValues;
import akin.common.Neighbors;
import akin.engine.MixedCorpus;
import akin.engine.Question;
import akin.engine.attribute.Attributes;
import akin.engine.distance.DistanceSpec;
import akin.engine.search.Tolerance;
import akin.engine.store.QuerySpec;
import akin.engine.store.StoredItem;
import akin.engine.value.Value;
import akin.v1.CountRequest;
import akin.v1.DeleteItemsRequest;
import akin.v1.FeatureSchema;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.JoinRequest;
import akin.v1.JoinSide;
import akin.v1.Pair;
import akin.v1.Query;
import akin.v1.SearchRequest;
import akin.v1.UpdateAttributesRequest;
import com.google.common.primitives.Doubles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every distance and every kind of query meets brute force, through the API of three nodes. */
@Timeout(300)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClusterQueriesTest {
  private ThreeNodes nodes;
  private MixedCorpus corpus;
  private Messages messages;
  private String name;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("akin.seeds", MixedCorpus.CYCLE));
  }

  @BeforeAll
  void start(@TempDir Path folder) throws Exception {
    nodes = new ThreeNodes(4, folder);
  }

  @AfterAll
  void stop() {
    nodes.close();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithBruteForce(long seed) throws Exception {
    corpus = new MixedCorpus(seed);
    messages = new Messages(corpus.newSchema());
    name = "seed" + seed;
    nodes.fill(
        name, IntStream.range(0, 3).mapToObj(this::feature).toList(), corpus.changes, messages);
    for (Question question : corpus.questions()) {
      check(question);
    }
    checkJoin((int) (seed % 3));
    checkEdits();
  }

  private FeatureSchema.Builder feature(int position) {
    DistanceSpec spec = corpus.recipes.get(position).spec();
    return Api.feature(spec.dimension(), spec.name())
        .setName("f" + position)
        .addAllMatrix(Doubles.asList(spec.matrix()))
        .setNormalize(spec.normalize())
        .setFilter(spec.filter());
  }

  private void check(Question question) throws Exception {
    Api api = nodes.api;
    Query query = messages.query(question);
    List<Hit> truth =
        corpus.bruteForce(question).stream().map(hit -> messages.hit(question, hit)).toList();
    List<Hit> first = truth.stream().limit(10).toList();
    assertThat(api.batch(name, List.of(query, query), 10)).containsExactly(first, first);
    assertThat(api.new Neighbors(name, query).rest(300)).isEqualTo(truth);
    assertThat(pages(query, 4)).isEqualTo(truth.stream().limit(1 + 4 + 7 + 10).toList());
    if (!first.isEmpty()) {
      double radius = first.getLast().getDistance();
      List<Hit> within = truth.stream().filter(hit -> hit.getDistance() <= radius).toList();
      assertThat(api.range(name, query, radius)).isEqualTo(within);
      if (query.getGroupBy().isEmpty()) {
        CountRequest count =
            CountRequest.newBuilder().setCollection(name).setQuery(query).setRadius(radius).build();
        assertThat(api.client.searches().count(count).getCount()).isEqualTo(within.size());
      }
    }
  }

  /** Reads pages of 1, 4, 7 and so on hits, from two routers in turn, and has them explained. */
  private List<Hit> pages(Query query, int count) throws Exception {
    List<Hit> hits = new ArrayList<>();
    SearchRequest.Builder request =
        SearchRequest.newBuilder().setCollection(name).setQuery(query).setExplain(true);
    for (int page = 0; page < count && (page == 0 || !request.getPageToken().isEmpty()); page++) {
      Client.drain(
          (page % 2 == 0 ? nodes.api : nodes.otherRouter)
              .client
              .searches()
              .search(request.setK(1 + 3L * page).build()),
          run -> {
            hits.addAll(run.getHitsList());
            request.setPageToken(run.getNextPageToken());
            if (run.hasExplanation()) {
              assertThat(run.getExplanation().getShardsList())
                  .hasSize(4)
                  .allMatch(shard -> shard.getRoundTrips() > 0);
            }
          });
    }
    return hits;
  }

  /** Joins some items among themselves, and then with others as if they were another collection. */
  private void checkJoin(int feature) throws Exception {
    JoinSide left =
        JoinSide.newBuilder()
            .setCollection(name)
            .setFeature("f" + feature)
            .setFilter("n < 60")
            .build();
    for (long below : new long[] {60, 200}) {
      List<Pair> all = new ArrayList<>();
      for (StoredItem item : corpus.live.values()) {
        List<Value> parts =
            item.parts().stream()
                .filter(part -> part.feature() == feature)
                .map(StoredItem.Part::value)
                .toList();
        if (number(item) < 60 && !parts.isEmpty()) {
          QuerySpec spec =
              new QuerySpec(
                  List.of(new QuerySpec.Term(feature, parts, 1, null)),
                  null,
                  List.of(),
                  null,
                  false,
                  null,
                  Tolerance.EXACT,
                  false);
          corpus
              .bruteForce(new Question(spec, "", other -> (long) other.get("n") < below, List.of()))
              .stream()
              .filter(hit -> below > 60 || hit.id().compareTo(item.id()) > 0)
              .forEach(
                  hit ->
                      all.add(
                          Pair.newBuilder()
                              .setLeft(item.id().toString())
                              .setRight(hit.id().toString())
                              .setDistance(hit.distance())
                              .build()));
        }
      }
      double radius =
          all.stream().mapToDouble(Pair::getDistance).sorted().toArray()[all.size() / 2];
      JoinRequest.Builder request = JoinRequest.newBuilder().setLeft(left).setRadius(radius);
      if (below > 60) {
        request.setRight(left.toBuilder().setFilter("n < " + below));
      }
      List<Pair> pairs = new ArrayList<>();
      Client.drain(
          nodes.api.client.searches().join(request.build()),
          run -> pairs.addAll(run.getPairsList()));
      assertThat(pairs)
          .isEqualTo(all.stream().filter(pair -> pair.getDistance() <= radius).toList());
    }
  }

  private static long number(StoredItem item) {
    return (long) item.attributes().get("n");
  }

  /**
   * Changes attributes and deletes by filter, after which all items must read back as they should.
   */
  private void checkEdits() throws Exception {
    for (StoredItem item : corpus.live.values().stream().limit(10).toList()) {
      Map<String, Object> attributes = new HashMap<>(item.attributes().asMap());
      attributes.put("n", 999 - number(item));
      attributes.remove("shop");
      nodes
          .api
          .client
          .items()
          .updateAttributes(
              UpdateAttributesRequest.newBuilder()
                  .setCollection(name)
                  .setId(item.id().toString())
                  .putSet("n", AttributeValues.toMessage(attributes.get("n")))
                  .addRemove("shop")
                  .build());
      corpus.live.put(
          item.id(),
          new StoredItem(item.id(), item.parts(), Attributes.of(attributes), item.payload()));
    }
    int before = corpus.live.size();
    corpus.live.values().removeIf(item -> number(item) >= 500);
    DeleteItemsRequest delete =
        DeleteItemsRequest.newBuilder().setCollection(name).setFilter("n >= 500").build();

    assertThat(nodes.api.client.items().deleteItems(delete).getDeletedCount())
        .isEqualTo(before - corpus.live.size());
    assertThat(nodes.api.list(name, 300))
        .isEqualTo(corpus.live.values().stream().map(messages::item).toList());
    for (long below : new long[] {40, 400}) {
      assertThat(nodes.api.list(name, 7, "n < " + below))
          .extracting(Item::getId)
          .isEqualTo(
              corpus.live.values().stream()
                  .filter(item -> number(item) < below)
                  .map(item -> item.id().toString())
                  .toList());
    }
    check(corpus.questions().get(1));
  }
}
