package akin.cli;

import static akin.cli.Api.hit;
import static akin.cli.Api.query;
import static akin.cli.Client.item;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import akin.common.Neighbors;
import akin.common.Wire;
import akin.v1.AttributeValue;
import akin.v1.CreateCollectionRequest;
import akin.v1.FeatureValue;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.Plan;
import akin.v1.Query;
import akin.v1.SearchRequest;
import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class SearchApiTest extends OneServer {
  @Test
  void whatThereIsIsNoError() throws Exception {
    api.create(name, Api.feature(1, "l2"));
    assertThat(api.nearest(name, query(0), 5)).isEmpty();
    assertThat(api.batch(name, List.of(query(0), query(1)), 5))
        .containsExactly(List.of(), List.of());
    assertThat(api.batch(name, List.of(), 5)).isEmpty();
    assertThat(api.new Neighbors(name, query(0)).rest(5)).isEmpty();

    api.upsert(name, List.of(item("only", 3)));
    assertThat(api.nearest(name, query(0), Long.MAX_VALUE)).containsExactly(hit("only", 3));
  }

  @Test
  void kDefaultsToTenAndCombinesWithARadius() throws Exception {
    load(line(50));
    assertThat(api.nearest(name, query(0), 0)).hasSize(10);
    assertThat(api.range(name, query(0), 20)).hasSize(21);
    assertThat(
            api.search(
                SearchRequest.newBuilder()
                    .setCollection(name)
                    .setQuery(query(0))
                    .setK(5)
                    .setRadius(20)))
        .hasSize(5);
  }

  @Test
  void farFromTheOrigin() throws Exception {
    load(List.of(item("a", 10_000, 10_000), item("b", 10_000, 10_001)));
    List<Hit> fromA = List.of(hit("a", 0), hit("b", 1));
    assertThat(api.nearest(name, query(10_000, 10_000), 2)).isEqualTo(fromA);
    assertThat(api.batch(name, List.of(query(10_000, 10_000), query(10_000, 10_001)), 2))
        .containsExactly(fromA, List.of(hit("b", 0), hit("a", 1)));
  }

  /** The ids are long enough for each answer to be several times a client's 4 MiB limit. */
  @Test
  void tenThousandTiesComeOnceEachInIdOrderAcrossEveryBorder() throws Exception {
    List<String> ids =
        IntStream.range(0, 10_000).mapToObj(i -> i + "x".repeat(1000)).sorted().toList();
    load(Lists.transform(ids, id -> item(id, 1, 2, 3)));
    api.awaitSettled(name);
    List<Hit> all = Lists.transform(ids, id -> hit(id, 0));

    assertThat(api.range(name, query(1, 2, 3), 0)).isEqualTo(all);
    assertThat(api.batch(name, List.of(query(1, 2, 3), query(1, 2, 3)), 6000))
        .containsExactly(all.subList(0, 6000), all.subList(0, 6000));
    assertThat(api.new Neighbors(name, query(1, 2, 3)).rest(777)).isEqualTo(all);
    assertThat(api.list(name, 10_000)).extracting(Item::getId).isEqualTo(ids);
  }

  @Test
  void aStoredItemIsLeftOutButItsTwinIsNot() throws Exception {
    load(List.of(item("9007199254740993", 5), item("twin", 5), item("far", 7), item("farther", 8)));
    assertThat(api.nearest(name, Query.newBuilder().setItemId("twin").build(), 2))
        .containsExactly(hit("9007199254740993", 0), hit("far", 2));
  }

  @Test
  void itemsComeBackAsTheyWereGiven() throws Exception {
    api.create(name, Api.feature(1, "l2").setName("a"), Api.feature(2, "cosine").setName("b"));
    Item item =
        Item.newBuilder()
            .setId("<é>\n")
            .addFeatures(FeatureValue.newBuilder().setName("b").setVector(Wire.vector(3, 0.1f)))
            .putAttributes("year", AttributeValue.newBuilder().setInteger(1998).build())
            .setThumbnail(ByteString.copyFromUtf8("png"))
            .build();
    api.upsert(name, List.of(item));
    assertThat(api.get(name, item.getId())).isEqualTo(item);
    api.awaitSettled(name);
    assertThat(api.list(name, 5)).containsExactly(item);
    assertThat(api.nearest(name, query(1).toBuilder().setFeature("a").build(), 5)).isEmpty();
    assertThat(api.nearest(name, query(3, 0.1f).toBuilder().setFeature("b").build(), 5))
        .containsExactly(hit(item.getId(), 0));
  }

  @Test
  void aStreamKeepsItsSnapshotAndSendsOnlyWhatIsAskedFor() throws Exception {
    load(line(100));
    Api.Neighbors stream = api.new Neighbors(name, query(0));
    assertThat(stream.next(2)).containsExactly(hit("0", 0), hit("1", 1));

    api.delete(name, List.of("2", "3"));
    api.upsert(name, List.of(item("new", 2.5f)));
    api.awaitSettled(name);

    assertThat(stream.next(2)).containsExactly(hit("2", 2), hit("3", 3));
    stream.call.halfClose();
    assertThat(stream.call.read()).isNull();
  }

  @Test
  void aNamedPlanReachesTheSegments() throws Exception {
    load(line(9000));
    api.awaitSettled(name);
    assertThat(distancesUnder(Plan.PLAN_SCAN)).isEqualTo(9000);
    for (Plan plan : List.of(Plan.PLAN_UNSPECIFIED, Plan.PLAN_TREE, Plan.PLAN_FILTER)) {
      assertThat(distancesUnder(plan)).isLessThan(500);
    }
  }

  private double distancesUnder(Plan plan) throws Exception {
    double before = Checks.metric(addresses.http(), "akin_index_distances_total");
    assertThat(api.nearest(name, query(70).toBuilder().setPlan(plan).build(), 1))
        .containsExactly(hit("70", 0));
    return Checks.metric(addresses.http(), "akin_index_distances_total") - before;
  }

  @Test
  void aPhotoOfOverFourMegabytesIsStoredAndAsAnExampleIsDecodedOnce() throws Exception {
    BufferedImage noise = new BufferedImage(1400, 1400, BufferedImage.TYPE_INT_RGB);
    noise.getRaster().setDataElements(0, 0, 1400, 1400, new Random(0).ints(1400 * 1400).toArray());
    ByteString.Output png = ByteString.newOutput();
    ImageIO.write(noise, "png", png);
    assertThat(png.size()).isGreaterThan(5_000_000);
    api.client.ensure(
        CreateCollectionRequest.newBuilder().setName(name).setPreset("photos").build());

    api.upsert(
        name, List.of(Item.newBuilder().setId("noise").setMedia(png.toByteString()).build()));

    for (int time = 0; time < 2; time++) {
      assertThat(api.nearest(name, Query.newBuilder().setMedia(png.toByteString()).build(), 5))
          .extracting(Hit::getId, Hit::getDistance)
          .containsExactly(tuple("noise", 0.0));
    }
    assertThat(Checks.metric(addresses.http(), "caffeine_cache_hit_total{cache=\"features\",}"))
        .isEqualTo(1);
  }

  @Test
  void anExtractorKeepsItsMatrixHoweverTheDistanceIsSpelt() throws Exception {
    api.create(name, Api.feature(0, " Quadratic").setExtractor("hsv-histogram"));
    assertThat(
            api.client.describe(name).getCollection().getSchema().getFeatures(0).getMatrixCount())
        .isEqualTo(166 * 166);
  }

  @Test
  void theHttpPortTurnsAwayOtherSites() throws Exception {
    assertThat(statusLine("Host: " + addresses.http())).contains("200");
    assertThat(statusLine("Host: rebound.example")).contains("403");
    assertThat(statusLine("Host: " + addresses.http() + "\r\nOrigin: http://other.example"))
        .contains("403");
  }

  private String statusLine(String headers) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), addresses.http().getPort())) {
      socket
          .getOutputStream()
          .write(
              ("GET /metrics HTTP/1.1\r\n" + headers + "\r\nConnection: close\r\n\r\n")
                  .getBytes(US_ASCII));
      return new String(socket.getInputStream().readAllBytes(), UTF_8)
          .lines()
          .findFirst()
          .orElseThrow();
    }
  }
}
