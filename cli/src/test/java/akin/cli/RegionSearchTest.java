package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import akin.v1.Box;
import akin.v1.CreateCollectionRequest;
import akin.v1.Cue;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.PresetExtras;
import akin.v1.Query;
import akin.v1.RegionCue;
import com.google.common.collect.Maps;
import java.awt.geom.Path2D;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The cues that regions answer, among scenes that each have an opposite. */
final class RegionSearchTest extends OneServer {
  private static final String SCENES = "scenes";
  private static final int RED = 0xb82a28;
  private static final int SKY = 0x6c9cd8;
  private static final int GRASS = 0x52742c;
  private static final int YELLOW = 0xf4e440;
  private static final int PURPLE = 0x70308c;
  private static final int WHITE = 0xf0f0f0;

  private final Map<String, Scene> scenes = new HashMap<>();

  @BeforeAll
  void addScenes() throws Exception {
    scenes.put("red-over-blue", grey().disc(RED, 0.5, 0.25, 0.18).disc(SKY, 0.5, 0.75, 0.18));
    scenes.put("blue-over-red", grey().disc(SKY, 0.5, 0.25, 0.18).disc(RED, 0.5, 0.75, 0.18));
    scenes.put("red-then-blue", grey().disc(RED, 0.25, 0.5, 0.18).disc(SKY, 0.75, 0.5, 0.18));
    scenes.put("blue-then-red", grey().disc(SKY, 0.25, 0.5, 0.18).disc(RED, 0.75, 0.5, 0.18));
    scenes.put("sun", on(SKY).disc(YELLOW, 0.5, 0.25, 0.15));
    scenes.put("pond", on(YELLOW).disc(SKY, 0.5, 0.5, 0.25));
    scenes.put("dawn", on(SKY).box(YELLOW, 0, 0, 1, 0.3));
    scenes.put("meadow", on(SKY).box(WHITE, 0, 0.33, 1, 0.33).box(GRASS, 0, 0.66, 1, 0.34));
    scenes.put("snow", on(SKY).box(GRASS, 0, 0.33, 1, 0.33).box(WHITE, 0, 0.66, 1, 0.34));
    scenes.put("large-corner", grey().box(RED, 0, 0, 0.5, 0.5));
    scenes.put("small-corner", grey().box(RED, 0.05, 0.05, 0.15, 0.15));
    scenes.put("far-corner", grey().box(RED, 0.5, 0.5, 0.5, 0.5));
    scenes.put("boxed", grey().box(RED, 0.1, 0.2, 0.3, 0.4));
    scenes.put("gold", grey().disc(0xffcc00, 0.5, 0.5, 0.1));
    scenes.put("lemon", grey().disc(0xffff60, 0.5, 0.5, 0.1));
    scenes.put("triangle", on(WHITE).figure(PURPLE, triangle(0.5, 0.4, 0.4)));
    scenes.put("ball", on(WHITE).disc(PURPLE, 0.3, 0.3, 0.2));
    scenes.put("black", on(0));
    scenes.put("dot", new Scene(1, 1, WHITE));
    scenes.put("line", new Scene(1, 512, WHITE));
    api.client
        .collections()
        .createCollection(
            CreateCollectionRequest.newBuilder()
                .setName(SCENES)
                .setPreset("photos")
                .setExtras(PresetExtras.newBuilder().setRegions(true))
                .build());
    api.upsert(
        SCENES,
        scenes.entrySet().stream()
            .map(
                each ->
                    Item.newBuilder()
                        .setId(each.getKey())
                        .setMedia(each.getValue().as("jpeg"))
                        .build())
            .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          red above blue                                 | red-over-blue
          red below blue                                 | blue-over-red
          red left of blue                               | red-then-blue
          Red  to the right of BLUE                      | blue-then-red
          yellow inside blue                             | sun
          yellow around blue                             | pond
          yellow above blue                              | dawn
          green below blue, white above green            | meadow
          blue above green above white                   | snow
          large red at top left                          | large-corner
          small red at top-left                          | small-corner
          red at the bottom right                        | far-corner
          red at 0.1 0.2 0.3 0.4                         | boxed
          small #ffcc00 at centre                        | gold
          small #ffff66 at center                        | lemon
          blue at centre                                 | pond
          red at left and sky blue at 0.57 0.32 0.36 0.36 | red-then-blue
          gray; red at top above blue                    | red-over-blue
          """)
  void anArrangementFindsItsSceneAndDropsNone(String text, String id) throws Exception {
    List<Hit> hits = search(Cue.newBuilder().setArrangement(text));
    assertThat(hits).hasSize(scenes.size());
    assertThat(hits.getFirst().getId()).isEqualTo(id);
    assertThat(hits.get(1).getDistance()).isGreaterThan(hits.getFirst().getDistance() + 0.02);
  }

  @Test
  void aClauseLeavesOpenWhatOnlyAnotherStates() throws Exception {
    Map<String, Hit> hits =
        Maps.uniqueIndex(
            search(Cue.newBuilder().setArrangement("grey at 0 0 1 1, large red")), Hit::getId);
    assertThat(hits.get("far-corner").getDistance())
        .isCloseTo(hits.get("large-corner").getDistance(), within(0.01));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " , ",
        "red near blue",
        "red above",
        "above blue",
        "large",
        "red at",
        "red at top bottom",
        "red at 0.1 0.2",
        "blurple"
      })
  void unreadableTextGetsAnExample(String text) {
    assertThatThrownBy(() -> search(Cue.newBuilder().setArrangement(text)))
        .hasMessageContainingAll("INVALID_ARGUMENT", "\"red above blue\"");
  }

  @Test
  void boxesOutsideThePictureAndEndlessTextAreRefused() {
    for (String box : List.of("10 20 30 40", "0.8 0 0.5 1", "0 0 -0.5 1")) {
      assertThatThrownBy(() -> search(Cue.newBuilder().setArrangement("red at " + box)))
          .hasMessageContainingAll("INVALID_ARGUMENT", "fractions from 0 to 1");
    }
    assertThatThrownBy(() -> search(pointing(grey(), box(Float.NaN, 0, 0, 0))))
        .hasMessageContainingAll("INVALID_ARGUMENT", "fractions from 0 to 1");
    assertThatThrownBy(() -> search(Cue.newBuilder().setArrangement("red, ".repeat(200))))
        .hasMessageContainingAll("INVALID_ARGUMENT", "the limit is 500");
  }

  @Test
  void aRegionFindsItsLikeElsewhereAndGivesTheBox() throws Exception {
    Scene both = on(0xe0e0d8).figure(PURPLE, triangle(0.05, 0.05, 0.4)).disc(PURPLE, 0.7, 0.7, 0.2);
    Hit triangle = search(pointing(both, box(0.25f, 0.35f, 0, 0))).getFirst();
    assertThat(triangle.getId()).isEqualTo("triangle");
    assertBox(triangle, 0.5f, 0.4f, 0.4f, 0.4f);
    Hit ball = search(pointing(both, box(0.45f, 0.45f, 0.5f, 0.5f))).getFirst();
    assertThat(ball.getId()).isEqualTo("ball");
    assertBox(ball, 0.1f, 0.1f, 0.4f, 0.4f);
  }

  @Test
  void aShapeFindsARegionOfAnyColour() throws Exception {
    Scene drawn = on(0).figure(0xffffff, triangle(0.1, 0.1, 0.8));
    Hit hit = search(Cue.newBuilder().setShape(drawn.as("png"))).getFirst();
    assertThat(hit.getId()).isEqualTo("triangle");
    assertBox(hit, 0.5f, 0.4f, 0.4f, 0.4f);
  }

  private static void assertBox(Hit hit, float... expected) {
    Box box = hit.getLocator().getBox();
    assertThat(new float[] {box.getX(), box.getY(), box.getWidth(), box.getHeight()})
        .containsExactly(expected, within(0.04f));
  }

  private List<Hit> search(Cue.Builder cue) throws Exception {
    return api.nearest(SCENES, Query.newBuilder().setCue(cue).build(), 100);
  }

  private static Cue.Builder pointing(Scene scene, Box box) {
    return Cue.newBuilder().setRegion(RegionCue.newBuilder().setMedia(scene.as("png")).setBox(box));
  }

  private static Box box(float x, float y, float width, float height) {
    return Box.newBuilder().setX(x).setY(y).setWidth(width).setHeight(height).build();
  }

  private static Path2D triangle(double x, double y, double side) {
    Path2D path = new Path2D.Double();
    path.moveTo(x + side / 2, y);
    path.lineTo(x + side, y + side);
    path.lineTo(x, y + side);
    return path;
  }

  private static Scene grey() {
    return on(0x808080);
  }

  private static Scene on(int ground) {
    return new Scene(240, 240, ground);
  }
}
