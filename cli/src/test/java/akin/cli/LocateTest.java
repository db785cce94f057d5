package akin.cli;

import static akin.cli.Run.assertRefused;
import static akin.cli.Run.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import akin.v1.AttributeValue;
import akin.v1.Box;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import akin.v1.Item;
import akin.v1.LocateRequest;
import akin.v1.Source;
import com.google.common.collect.Lists;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.protobuf.ByteString;
import io.grpc.StatusException;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sub-image search, through the API and the command line. */
class LocateTest extends CommandLineServer {
  private static final String SCENES = "scenes";
  private static final int WIDTH = 600;
  private static final int HEIGHT = 400;

  @BeforeAll
  void loadScenes() throws Exception {
    api.create(
        SCENES,
        FeatureSchema.newBuilder().setExtractor("mean-color"),
        FeatureSchema.newBuilder().setExtractor("dog-keypoints").setLsh(true));
    List<Item> items = new ArrayList<>(List.of(item("blank", blank(WIDTH, HEIGHT))));
    for (int seed = 0; seed < 8; seed++) {
      items.add(item("scene" + seed, scene(seed)));
    }
    api.upsert(SCENES, items);
    api.awaitSettled(SCENES);
  }

  @Test
  void theFlagAddsKeypointsThatHaveLshAndNoWeight() throws Exception {
    ok(akin("create", "--preset", "shapes", "--keypoints"));
    FeatureSchema last =
        api.client.describe(name).getCollection().getSchema().getFeaturesList().getLast();
    assertThat(last.getLsh()).isTrue();
    assertThat(last.hasWeight() && last.getWeight() == 0).isTrue();
    assertThat(locate(name, scene(0))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "0, 1, 0, false",
    "1, 0.5, 0, false",
    "2, 2.7, 0, false",
    "3, 1, 90, false",
    "4, 1.3, 33, false",
    "5, 1, 0, true",
    "6, 0.8, 200, true"
  })
  void findsTheSourceAndTheBox(int seed, double zoom, double degrees, boolean mirrored)
      throws Exception {
    AffineTransform view = AffineTransform.getTranslateInstance(130 * zoom, 90 * zoom);
    view.scale(mirrored ? -zoom : zoom, zoom);
    view.rotate(Math.toRadians(degrees));
    view.translate(-200 - 30 * seed, -220);
    BufferedImage crop = blank((int) (260 * zoom), (int) (180 * zoom));
    draw(scene(seed), view, crop);
    Rectangle2D truth =
        view.createInverse().createTransformedShape(crop.getRaster().getBounds()).getBounds2D();

    List<Source> sources = locate(SCENES, crop);

    assertThat(ids(sources)).containsExactly("scene" + seed);
    Box box = sources.getFirst().getBox();
    assertThat(
            new double[] {
              box.getX() * WIDTH,
              box.getY() * HEIGHT,
              box.getWidth() * WIDTH,
              box.getHeight() * HEIGHT
            })
        .containsExactly(
            new double[] {truth.getX(), truth.getY(), truth.getWidth(), truth.getHeight()},
            within(3.0));
  }

  @Test
  void unrelatedAndBlankPicturesHaveNoSource() throws Exception {
    for (BufferedImage example :
        List.of(scene(100), quarter(scene(101)), blank(300, 200), blank(1, 1), blank(1, 512))) {
      assertThat(locate(SCENES, example)).isEmpty();
    }
  }

  @Test
  void aSharedLogoMakesNoSource() throws Exception {
    BufferedImage example = scene(100);
    draw(scene(0).getSubimage(0, 0, 190, 150), new AffineTransform(), example);
    assertThat(locate(SCENES, example)).isEmpty();
  }

  @Test
  void aPictureHoldsItselfAndItsCropButNotTheReverse() throws Exception {
    createWithoutLsh();
    api.upsert(name, List.of(item("whole", scene(0)), item("crop", quarter(scene(0)))));
    assertThat(ids(locate(name, quarter(scene(0))))).containsExactly("crop", "whole");
    assertThat(ids(locate(name, scene(0)))).containsExactly("whole");
  }

  @Test
  void findsAsManyCopiesAsAreAskedFor() throws Exception {
    createWithoutLsh();
    List<FeatureValue> keypoints =
        api.get(SCENES, "scene0").getFeaturesList().stream()
            .filter(part -> part.getName().equals("keypoints"))
            .toList();
    List<Item> copies = new ArrayList<>();
    for (int i = 10; i < 22; i++) {
      copies.add(Item.newBuilder().setId("copy" + i).addAllFeatures(keypoints).build());
    }
    api.upsert(name, copies);
    Path crop = save(quarter(scene(0)));
    assertThat(hits(answer(crop))).hasSize(10);
    assertThat(hits(answer(crop, "-k", 2))).hasSize(2);
    assertThat(hits(answer(crop, "-k", 100))).hasSize(12);
  }

  @Test
  void anItemWhoseKeypointsHaveNoBoxesIsNoSource() throws Exception {
    createWithoutLsh();
    api.upsert(name, List.of(Client.item("by hand", new float[24])));
    assertThat(locate(name, scene(0))).isEmpty();
  }

  @Test
  void theCommandPrintsSourcesThatPassTheFilter() throws Exception {
    name = SCENES;
    Path crop = save(quarter(scene(7)));
    JsonObject answer = answer(crop, "--where", "title == 'scene7'");
    assertThat(answer.keySet()).containsExactly("hits", "exact");
    assertThat(answer.get("exact").getAsBoolean()).isFalse();
    JsonObject hit = hits(answer).getFirst();
    assertThat(hit.keySet()).containsExactlyInAnyOrder("id", "distance", "box", "support");
    assertThat(hit.get("distance").getAsDouble()).isStrictlyBetween(0.0, 1.0);
    assertThat(hit.getAsJsonObject("box").get("x").getAsDouble()).isCloseTo(0.25, within(0.01));
    assertThat(hits(answer(crop, "--where", "title != 'scene7'"))).isEmpty();
    assertThat(ok(akin("locate", crop))).contains("scene7  at x 0.2", "Approximate");
  }

  @Test
  void badRequestsSayWhatToFix() throws Exception {
    Path crop = save(quarter(scene(7)));
    assertRefused(akin("locate", crop), "there is no collection");
    load(line(3));
    assertRefused(akin("locate", crop), "has no keypoints", "--keypoints");
    name = SCENES;
    assertRefused(akin("locate", crop, "-k", 0), "at least 1");
    assertRefused(akin("locate", crop, "-k", 101), "limit for sources is 100");
    assertRefused(akin("locate", save(blank(9, 9)), "--where", "nothing > 1"), "nothing");
    assertRefused(akin("locate", file("notes.txt", "no picture")), "it is");
    assertRefused(akin("locate", folder.resolve("absent.jpg")), "does not exist");
  }

  private void createWithoutLsh() throws StatusException {
    api.create(name, FeatureSchema.newBuilder().setExtractor("dog-keypoints"));
  }

  private List<Source> locate(String collection, BufferedImage example)
      throws IOException, StatusException {
    return api.client
        .copies()
        .locate(
            LocateRequest.newBuilder().setCollection(collection).setMedia(jpeg(example)).build())
        .getSourcesList();
  }

  private JsonObject answer(Object... words) {
    return JsonParser.parseString(ok(akin("locate", Lists.asList("--json", words).toArray())))
        .getAsJsonObject();
  }

  private Path save(BufferedImage picture) throws IOException {
    return Files.write(Files.createTempFile(folder, "", ".jpg"), jpeg(picture).toByteArray());
  }

  private static List<String> ids(List<Source> sources) {
    return Lists.transform(sources, Source::getId);
  }

  private static Item item(String id, BufferedImage picture) throws IOException {
    return Item.newBuilder()
        .setId(id)
        .setMedia(jpeg(picture))
        .putAttributes("title", AttributeValue.newBuilder().setText(id).build())
        .build();
  }

  private static ByteString jpeg(BufferedImage picture) throws IOException {
    ByteString.Output bytes = ByteString.newOutput();
    ImageIO.write(picture, "jpeg", bytes);
    return bytes.toByteString();
  }

  private static BufferedImage quarter(BufferedImage picture) {
    return picture.getSubimage(WIDTH / 4, HEIGHT / 4, WIDTH / 2, HEIGHT / 2);
  }

  /** Returns a heap of translucent ovals. */
  private static BufferedImage scene(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    BufferedImage scene = blank(WIDTH, HEIGHT);
    Graphics2D canvas = scene.createGraphics();
    for (int i = 0; i < 2000; i++) {
      canvas.setColor(new Color(random.nextInt() | 0x80000000, true));
      canvas.fillOval(
          random.nextInt(-20, WIDTH),
          random.nextInt(-20, HEIGHT),
          random.nextInt(5, 40),
          random.nextInt(5, 40));
    }
    canvas.dispose();
    return scene;
  }

  private static void draw(BufferedImage picture, AffineTransform place, BufferedImage target) {
    Graphics2D canvas = target.createGraphics();
    canvas.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    canvas.drawImage(picture, place, null);
    canvas.dispose();
  }

  private static BufferedImage blank(int width, int height) {
    return new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
  }
}
