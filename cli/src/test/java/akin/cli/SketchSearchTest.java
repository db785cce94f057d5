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

import akin.v1.Box;
import akin.v1.CreateCollectionRequest;
import akin.v1.Cue;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.Query;
import com.google.protobuf.ByteString;
import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.Area;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sketches against the preset for photos, through the API. */
class SketchSearchTest extends OneServer {
  private static final String SCENES = "scenes";
  private static final int COUNT = 10;

  @BeforeAll
  void addScenes() throws Exception {
    api.client
        .collections()
        .createCollection(
            CreateCollectionRequest.newBuilder().setName(SCENES).setPreset("photos").build());
    List<Item> items = new ArrayList<>();
    for (int seed = 0; seed < COUNT; seed++) {
      items.add(item("" + seed, scene(seed)));
    }
    items.add(item("flat", png(40, 30, Color.BLUE, BLACK, new Area())));
    items.add(item("flat pixel", png(1, 1, BLACK, BLACK, new Area())));
    items.add(item("thread", png(1, 512, WHITE, BLACK, new Rectangle(0, 9, 1, 99))));
    items.add(item("row", png(512, 1, WHITE, BLACK, new Rectangle(9, 0, 99, 1))));
    items.add(item("tiny", png(3, 2, WHITE, BLACK, new Rectangle(1, 1))));
    api.upsert(SCENES, items);
  }

  /** Returns a coloured polygon, left of the middle, on a shaded and mottled ground. */
  private static ByteString scene(int seed) {
    Random random = new Random(seed);
    return png(
        300,
        200,
        canvas -> {
          canvas.setPaint(new GradientPaint(0, 0, Color.CYAN, 0, 200, new Color(0x306020)));
          canvas.fillRect(0, 0, 300, 200);
          for (int i = 0; i < 500; i++) {
            canvas.setColor(new Color(0x20000000 | random.nextInt(1 << 24), true));
            canvas.fillOval(random.nextInt(300), random.nextInt(200), 6, 6);
          }
          canvas.setColor(new Color(200, random.nextInt(100), random.nextInt(256)));
          canvas.fill(placed(polygon(seed), 110, 100, 80, 0));
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aSketchFindsItsSceneHoweverItIsDrawn(int seed) throws Exception {
    Shape lines = stroked(placed(polygon(seed), 100, 100, 90, 0), 2);
    Map<String, ByteString> sketches =
        Map.of(
            "dark on light", png(200, 200, WHITE, BLACK, lines),
            "light on dark", png(200, 200, BLACK, WHITE, lines),
            "faint", png(200, 200, WHITE, new Color(0xe0e0e0), lines),
            "only in alpha", png(200, 200, CLEAR, new Color(0xa0a0a0), lines),
            "in a corner", png(900, 600, WHITE, BLACK, lines),
            "mirrored", png(200, 200, WHITE, BLACK, placed(lines, 200, 0, -1, 0)),
            "on shaded paper",
                png(
                    400,
                    300,
                    canvas -> {
                      canvas.setPaint(new GradientPaint(0, 0, Color.GRAY, 400, 0, WHITE));
                      canvas.fillRect(0, 0, 400, 300);
                      canvas.setColor(Color.DARK_GRAY);
                      canvas.fill(lines);
                    }));
    for (Map.Entry<String, ByteString> sketch : sketches.entrySet()) {
      assertThat(api.nearest(SCENES, cue(sketch.getValue()), 1).getFirst().getId())
          .as(sketch.getKey())
          .isEqualTo("" + seed);
    }
  }

  @Test
  void aHitTellsWhereTheSketchLiesAndFlatPicturesMatchNothing() throws Exception {
    Shape lines = stroked(placed(polygon(4), 100, 100, 90, 0), 2);
    List<Hit> hits = api.nearest(SCENES, cue(png(200, 200, WHITE, BLACK, lines)), 99);
    Box box = hits.getFirst().getLocator().getBox();
    assertThat(box.getX() + box.getWidth() / 2).isCloseTo(110 / 300f, within(0.08f));
    assertThat(box.getWidth()).isBetween(0.3f, 0.7f);
    assertThat(hits)
        .filteredOn(hit -> hit.getId().startsWith("flat"))
        .hasSize(2)
        .allSatisfy(hit -> assertThat(hit.getDistance()).isCloseTo(Math.sqrt(2), within(1e-5)));
  }

  @Test
  void aBlankSketchIsRefused() {
    for (Color ground : List.of(WHITE, BLACK, CLEAR)) {
      assertThatThrownBy(() -> api.nearest(SCENES, cue(png(90, 60, ground, ground, new Area())), 1))
          .hasMessageContainingAll("INVALID_ARGUMENT", "the sketch is blank");
    }
  }

  private static Item item(String id, ByteString media) {
    return Item.newBuilder().setId(id).setMedia(media).build();
  }

  private static Query cue(ByteString picture) {
    return Query.newBuilder().setCue(Cue.newBuilder().setSketch(picture)).build();
  }
}
