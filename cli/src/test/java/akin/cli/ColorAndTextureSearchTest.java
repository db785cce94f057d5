package akin.cli;

import static akin.cli.Checks.assertFails;
import static io.grpc.Status.Code.INVALID_ARGUMENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import akin.v1.CreateCollectionRequest;
import akin.v1.Cue;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.Query;
import com.google.common.collect.Maps;
import com.google.protobuf.ByteString;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The global descriptors of pictures, and the cues of colours and paintings. */
final class ColorAndTextureSearchTest extends OneServer {
  private static final String FLAGS = "flags";
  private static final int TEAL = 0x008080;
  private static final int ORANGE = 0xffa500;
  private static final int PURPLE = 0x800080;
  private static final int WHITE = 0xffffff;

  /** Materials that differ in both colour and grain. */
  private static final List<Material> MATERIALS =
      List.of(
          new Material(0xd02020, 1, 1), new Material(0x20d020, 8, 8),
          new Material(0x2020d0, 2, 24), new Material(0xd0d020, 1, 3));

  private record Material(int rgb, int grainWidth, int grainHeight) {
    ByteString sample(int seed) {
      Random random = new Random(seed);
      int[] greys = random.ints(96 * 96, 0, 48).toArray();
      Scene scene = new Scene(96, 96, 0);
      for (int y = 0; y < 96; y++) {
        for (int x = 0; x < 96; x++) {
          scene.image.setRGB(x, y, rgb + 0x010101 * greys[y / grainHeight * 96 + x / grainWidth]);
        }
      }
      return scene.as("png");
    }
  }

  @BeforeAll
  void addFlags() throws Exception {
    create(FLAGS, "photos");
    api.upsert(
        FLAGS,
        List.of(
            flag("on-white", TEAL, 0.6, ORANGE, 0.2, WHITE),
            flag("on-purple", TEAL, 0.6, ORANGE, 0.2, PURPLE),
            flag("swapped", ORANGE, 0.6, TEAL, 0.2, WHITE),
            flag("halves", ORANGE, 0.5, TEAL, 0.5, 0),
            flag("teal", TEAL, 1, 0, 0, 0),
            flag("sky", 0x4878d0, 0.5, WHITE, 0.5, 0)));
  }

  private void create(String collection, String preset) throws Exception {
    api.client.ensure(
        CreateCollectionRequest.newBuilder().setName(collection).setPreset(preset).build());
  }

  /** Returns three bands from the top down. */
  private static Item flag(String id, int top, double first, int middle, double second, int rest) {
    Scene scene = new Scene(80, 80, rest).box(top, 0, 0, 1, first).box(middle, 0, first, 1, second);
    return item(id, scene.as("png"));
  }

  private static Item item(String id, ByteString media) {
    return Item.newBuilder().setId(id).setMedia(media).build();
  }

  private Map<String, Double> distances(Cue.Builder cue) throws Exception {
    Map<String, Double> distances = new LinkedHashMap<>();
    api.nearest(FLAGS, Query.newBuilder().setCue(cue).build(), 10)
        .forEach(hit -> distances.put(hit.getId(), hit.getDistance()));
    return distances;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "60% teal, 20% orange | on-white | 0",
        "60% teal, 20% orange | on-purple | 0",
        "60% teal, 20% orange | teal | 0.447",
        "teal | on-purple | 0.4",
        "teal and orange | halves | 0",
        "30% teal, 30% #008181 | on-white | 0",
        "0% teal, 0% #006060 | teal | 1",
        "0% purple | on-purple | 0.2",
        "50% black | sky | 0.5"
      })
  void coloursMeasureTheErrorInTheirOwnSharesAlone(String colors, String id, double error)
      throws Exception {
    assertThat(distances(Cue.newBuilder().setColors(colors)).get(id))
        .isCloseTo(error, within(0.01));
  }

  @Test
  void aDullerColourPassesForItsName() throws Exception {
    assertThat(distances(Cue.newBuilder().setColors("50% blue")).get("sky")).isLessThan(0.2);
  }

  /** Returns a stroke along the top of a ground. */
  private static Cue.Builder painting(Color ground, Color paint, int thickness) throws IOException {
    BufferedImage image = new BufferedImage(160, 160, BufferedImage.TYPE_INT_ARGB);
    Graphics2D pen = image.createGraphics();
    pen.setColor(ground);
    pen.fillRect(0, 0, 160, 160);
    pen.setColor(paint);
    pen.fillRect(0, 0, 160, thickness);
    ByteString.Output png = ByteString.newOutput();
    ImageIO.write(image, "png", png);
    return Cue.newBuilder().setPainting(png.toByteString());
  }

  @ParameterizedTest
  @CsvSource({"0, 255, 60", "255, 255, 60", "0, 255, 1", "0, 128, 60"})
  void whatIsBlankInAPaintingMayBeAnything(int groundAlpha, int paintAlpha, int thickness)
      throws Exception {
    Map<String, Double> distances =
        distances(
            painting(
                new Color(255, 255, 255, groundAlpha),
                new Color(0, 128, 128, paintAlpha),
                thickness));
    assertThat(Maps.filterValues(distances, distance -> distance < 10))
        .containsOnlyKeys("on-white", "on-purple", "teal");
  }

  @Test
  void whiteIsPaintOnlyOnATransparentGround() throws Exception {
    assertThat(distances(painting(new Color(0, true), Color.WHITE, 159)).keySet())
        .first()
        .isEqualTo("sky");
    assertFails(() -> distances(painting(Color.WHITE, Color.WHITE, 60)), INVALID_ARGUMENT, "blank");
  }

  @Test
  void badColoursAreRefused() {
    assertFails(() -> distances(Cue.newBuilder().setColors("teel")), INVALID_ARGUMENT, "teel");
  }

  @ParameterizedTest
  @ValueSource(strings = {"photos", "textures"})
  void aPresetFindsAnotherSampleOfAMaterial(String preset) throws Exception {
    create(name, preset);
    checkMaterials();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hsv-histogram",
        "hsv-roots",
        "hsv-intersection",
        "mean-color",
        "color-set",
        "color-layout",
        "lbp",
        "completed-lbp",
        "joint-lbp",
        "lpq-3",
        "lpq-7",
        "gabor",
        "tamura",
        "tamura-histogram",
        "edge-histogram",
        "color-edge-histogram"
      })
  void soDoesEachDescriptorAlone(String extractor) throws Exception {
    api.create(name, Api.feature(0, "").setExtractor(extractor));
    checkMaterials();
  }

  /** Searches among the materials, and among pictures that have hardly any pixels or detail. */
  private void checkMaterials() throws Exception {
    List<Item> items = new ArrayList<>();
    MATERIALS.forEach(material -> items.add(item(material.toString(), material.sample(1))));
    items.add(item("dot", new Scene(1, 1, WHITE).as("png")));
    items.add(item("column", new Scene(1, 512, TEAL).box(WHITE, 0, 0, 1, 0.5).as("png")));
    items.add(item("row", new Scene(512, 1, TEAL).as("png")));
    items.add(item("black", new Scene(300, 200, 0).as("png")));
    api.upsert(name, items);
    for (Material material : MATERIALS) {
      assertThat(api.nearest(name, Query.newBuilder().setMedia(material.sample(2)).build(), 1))
          .extracting(Hit::getId)
          .containsExactly(material.toString());
    }
  }
}
