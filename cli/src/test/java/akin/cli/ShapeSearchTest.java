package akin.cli;

import static akin.cli.Drawings.CLEAR;
import static akin.cli.Drawings.placed;
import static akin.cli.Drawings.png;
import static akin.cli.Drawings.polygon;
import static akin.cli.Drawings.stroked;
import static java.awt.Color.BLACK;
import static java.awt.Color.WHITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import akin.v1.CreateCollectionRequest;
import akin.v1.Cue;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.Query;
import com.google.protobuf.ByteString;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.Area;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The preset for shapes, through the API. */
class ShapeSearchTest extends OneServer {
  private static final String POLYGONS = "polygons";

  @BeforeAll
  void addPolygons() throws Exception {
    List<Item> items = new ArrayList<>();
    for (int seed = 0; seed < 16; seed++) {
      items.add(item("" + seed, white(placed(polygon(seed), 128, 128, 120, 0))));
    }
    create(POLYGONS, items);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aShapeIsFoundHoweverItIsDrawn(int seed) throws Exception {
    Shape shape = placed(polygon(seed), 180, 140, seed % 2 == 0 ? -110 : 110, 1 + seed);
    Shape icon = placed(polygon(seed), 24, 24, 22, seed);
    Area leaky = new Area(stroked(placed(polygon(seed), 150, 150, 140, 0), 3));
    leaky.subtract(new Area(new Rectangle(230, 140, 70, 3)));
    Area specked = new Area(shape);
    specked.add(new Area(new Rectangle(5, 5, 3, 3)));
    Map<String, ByteString> drawings =
        Map.of(
            "black on white", png(400, 300, WHITE, BLACK, shape),
            "of the ground's brightness", png(400, 300, new Color(0x008200), Color.RED, shape),
            "only in alpha", png(400, 300, CLEAR, new Color(0xa0a0a0), shape),
            "as an outline", png(400, 300, WHITE, BLACK, stroked(shape, 2)),
            "as an outline with gaps", png(300, 300, WHITE, BLACK, leaky),
            "beside a speck", png(400, 300, WHITE, BLACK, specked),
            "as an icon", png(48, 48, CLEAR, BLACK, icon));
    for (Map.Entry<String, ByteString> drawing : drawings.entrySet()) {
      List<Hit> hits = api.nearest(POLYGONS, cue(drawing.getValue()), 2);
      assertThat(hits.getFirst().getId()).as(drawing.getKey()).isEqualTo("" + seed);
      assertThat(hits.getFirst().getDistance())
          .as(drawing.getKey())
          .isLessThan(0.7 * hits.getLast().getDistance());
    }
  }

  @Test
  void eachFeatureAloneIgnoresPlaceSizeTurnAndMirroring() throws Exception {
    Query query = cue(png(500, 400, BLACK, WHITE, placed(polygon(5), 280, 190, -180, 2.2)));
    assertThat(api.nearest(POLYGONS, query, 1).getFirst().getSharesList())
        .hasSize(8)
        .allSatisfy(share -> assertThat(share.getShare() / share.getWeight()).isLessThan(0.15));
  }

  @Test
  void aCueAFileAndAnIdGiveTheSameDistances() throws Exception {
    ByteString file = white(placed(polygon(6), 128, 128, 120, 0));
    List<Hit> byFile = api.nearest(POLYGONS, Query.newBuilder().setMedia(file).build(), 3);
    assertThat(api.nearest(POLYGONS, cue(file), 3)).isEqualTo(byFile);
    assertThat(api.nearest(POLYGONS, Query.newBuilder().setItemId("6").build(), 1))
        .singleElement()
        .satisfies(
            hit ->
                assertThat(hit.getDistance()).isCloseTo(byFile.get(1).getDistance(), within(1e-6)));
  }

  @Test
  void holesAndSmallerPiecesCount() throws Exception {
    Area disc = new Area(new Ellipse2D.Double(20, 20, 160, 160));
    Area ring = new Area(disc);
    ring.subtract(new Area(new Ellipse2D.Double(55, 55, 90, 90)));
    Area pair = new Area(disc);
    pair.add(new Area(new Ellipse2D.Double(180, 180, 70, 70)));
    Map<String, Area> logos = Map.of("disc", disc, "ring", ring, "pair", pair);
    create(name, logos.keySet().stream().map(id -> item(id, white(logos.get(id)))).toList());
    for (Map.Entry<String, Area> logo : logos.entrySet()) {
      ByteString inAlpha = png(256, 256, CLEAR, BLACK, logo.getValue());
      List<Hit> hits = api.nearest(name, cue(inAlpha), 2);
      assertThat(hits.getFirst().getId()).isEqualTo(logo.getKey());
      assertThat(hits.getLast().getDistance()).isGreaterThan(2 * hits.getFirst().getDistance());
    }
  }

  @Test
  void aLogoMayCoverMostOfTheRim() throws Exception {
    Area letter = new Area(new Rectangle(150, 200));
    letter.subtract(new Area(new Rectangle(50, 50, 100, 100)));
    create(name, List.of(item("c", white(placed(letter, 20, 20, 1, 0)))));
    assertThat(
            api.nearest(name, cue(png(150, 200, CLEAR, BLACK, letter)), 1).getFirst().getDistance())
        .isZero();
  }

  @Test
  void picturesWithHardlyAShapeAreStored() throws Exception {
    Random random = new Random(1);
    Path2D dust = new Path2D.Double();
    for (int i = 0; i < 300; i++) {
      dust.append(new Rectangle(random.nextInt(256), random.nextInt(256), 1, 1), false);
    }
    Path2D corners = new Path2D.Double(new Rectangle(1, 1));
    corners.append(new Rectangle(255, 255, 1, 1), false);
    List<Item> items =
        List.of(
            item("pixel", png(1, 1, BLACK, BLACK, new Area())),
            item("thread", png(1, 512, WHITE, BLACK, new Area())),
            item("dashed thread", png(512, 1, WHITE, BLACK, new Rectangle(9, 0, 99, 1))),
            item("clear", png(40, 30, CLEAR, BLACK, new Area())),
            item("dot", white(new Rectangle(9, 9, 1, 1))),
            item("line", white(new Rectangle(9, 9, 200, 1))),
            item("corners", white(corners)),
            item("dust", white(dust)));
    create(name, items);
    for (Item item : items) {
      assertThat(api.nearest(name, Query.newBuilder().setMedia(item.getMedia()).build(), 99))
          .hasSameSizeAs(items)
          .allMatch(hit -> hit.getDistance() < 20)
          .anyMatch(hit -> hit.getId().equals(item.getId()) && hit.getDistance() == 0);
    }
  }

  @Test
  void aBlankCueIsRefused() {
    assertThatThrownBy(() -> api.nearest(POLYGONS, cue(white(new Area())), 1))
        .hasMessageContainingAll("INVALID_ARGUMENT", "blank");
  }

  private void create(String collection, List<Item> items) throws Exception {
    api.client
        .collections()
        .createCollection(
            CreateCollectionRequest.newBuilder().setName(collection).setPreset("shapes").build());
    api.upsert(collection, items);
  }

  private static ByteString white(Shape shape) {
    return png(256, 256, BLACK, WHITE, shape);
  }

  private static Item item(String id, ByteString media) {
    return Item.newBuilder().setId(id).setMedia(media).build();
  }

  private static Query cue(ByteString picture) {
    return Query.newBuilder().setCue(Cue.newBuilder().setShape(picture)).build();
  }
}
