package akin.cli;

import static akin.cli.Checks.assertFails;
import static akin.cli.Run.ok;
import static io.grpc.Status.Code.FAILED_PRECONDITION;
import static io.grpc.Status.Code.INVALID_ARGUMENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import akin.v1.CreateCollectionRequest;
import akin.v1.Cue;
import akin.v1.FeatureSchema;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.PresetExtras;
import akin.v1.Query;
import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.grpc.StatusException;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class DocumentsAndModelsTest extends CommandLineServer {
  private static final String MINI_LM = "Xenova/all-MiniLM-L6-v2";
  private static final String WEATHER =
      "Rain fell all week and the rivers rose. ".repeat(15) + "\n\n";
  private static final String RECIPE =
      "Knead the dough, let it rise, and bake the loaf in a hot oven. ".repeat(8);

  /** It has no table of objects, which readers rebuild. */
  private static final String PDF =
      """
      %PDF-1.4
      1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
      2 0 obj <</Type/Pages/Count 2/Kids[3 0 R 4 0 R]/MediaBox[0 0 600 800]>> endobj
      3 0 obj <</Type/Page/Parent 2 0 R>> endobj
      4 0 obj <</Type/Page/Parent 2 0 R/Contents 5 0 R
      /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>>> endobj
      5 0 obj <</Length 70>> stream
      BT /F 12 Tf 50 700 Td (The telescope showed the rings of Saturn.) Tj ET
      endstream endobj
      trailer <</Root 1 0 R>>
      %%EOF
      """;

  private void create(String preset, String model) throws StatusException {
    api.client
        .collections()
        .createCollection(
            CreateCollectionRequest.newBuilder()
                .setName(name)
                .setPreset(preset)
                .setExtras(PresetExtras.newBuilder().setModel(model))
                .build());
  }

  private void addDocuments() throws Exception {
    api.upsert(
        name,
        List.of(
            item("diary", ByteString.copyFromUtf8(WEATHER + RECIPE)),
            item("stars", ByteString.copyFromUtf8(PDF)),
            item("bank", ByteString.copyFromUtf8("Interest rates and bond prices."))));
  }

  private static Item item(String id, ByteString media) {
    return Item.newBuilder().setId(id).setMedia(media).build();
  }

  private Hit best(String words) throws Exception {
    return api.nearest(name, Query.newBuilder().setCue(Cue.newBuilder().setWords(words)).build(), 1)
        .getFirst();
  }

  private static void assumeExported(String model) {
    assumeTrue(
        Files.exists(MODELS.folder().resolve(model)),
        "scripts/test-models has not exported " + model);
  }

  private static ByteString picture(Color color) throws IOException {
    BufferedImage image = new BufferedImage(64, 48, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < 32 * 32; i++) {
      image.setRGB(16 + i % 32, 8 + i / 32, color.getRGB());
    }
    ByteString.Output out = ByteString.newOutput();
    ImageIO.write(image, "png", out);
    return out.toByteString();
  }

  @Test
  void findsPassagesByTheirWords() throws Exception {
    create("documents", "");
    addDocuments();
    assertThat(best("hot OVEN").getLocator().getOffset()).isEqualTo(WEATHER.length());
    assertThat(best("saturn").getLocator().getPage()).isEqualTo(2);
    assertThat(ok(akin("search", file("note.txt", "Rings, in a telescope"), "-k", 1)))
        .contains("stars  on page 2");
    assertThat(api.nearest(name, Query.newBuilder().setItemId("diary").build(), 9)).hasSize(2);
  }

  @Test
  void findsPassagesByTheirMeaning() throws Exception {
    try {
      create("documents", MINI_LM);
    } catch (StatusException e) {
      assumeFalse(e.getStatus().getCode() == Status.Code.UNAVAILABLE, e.getMessage());
      throw e;
    }
    FeatureSchema model = api.client.describe(name).getCollection().getSchema().getFeatures(1);
    assertThat(model.getName()).isEqualTo("model");
    assertThat(model.getDimension()).isEqualTo(384);
    assertThat(model.getModelDigest()).hasSize(64);
    addDocuments();
    assertThat(best("astronomy").getId()).isEqualTo("stars");
    assertThat(best("finance").getId()).isEqualTo("bank");
    assertThat(best("making bread").getSharesList())
        .hasSize(2)
        .last()
        .satisfies(share -> assertThat(share.getLocator().getOffset()).isEqualTo(WEATHER.length()));

    api.drop(name);
    assertFails(() -> create("photos", MINI_LM), INVALID_ARGUMENT, "an image encoder or CLIP");
    assertFails(
        () -> api.create(name, model.toBuilder().setModelDigest("0".repeat(64))),
        FAILED_PRECONDITION,
        "not those");
    assertFails(
        () -> api.create(name, model.toBuilder().setExtractor("clip")),
        INVALID_ARGUMENT,
        "sentence-encoder");
  }

  @Test
  void clipAnswersPicturesAndWords() throws Exception {
    assumeExported("tiny-clip");
    assertFails(() -> create("documents", "tiny-clip"), INVALID_ARGUMENT, "a sentence encoder");
    create("photos", "tiny-clip");
    api.upsert(name, List.of(item("red", picture(Color.RED)), item("blue", picture(Color.BLUE))));
    Query.Builder query = Query.newBuilder().setFeature("model");
    assertThat(api.nearest(name, query.setMedia(picture(new Color(0, 0, 240))).build(), 2))
        .extracting(Hit::getId)
        .containsExactly("blue", "red");
    // The model is untrained, so the order means nothing; but it must depend on the words.
    assertThat(best("a red square").getDistance()).isNotEqualTo(best("blue").getDistance());
  }

  @Test
  void refusesAModelThatCannotServe() {
    assertFails(() -> create("photos", "../x"), INVALID_ARGUMENT, "Hugging Face name");
    assertFails(() -> create("photos", "absent"), INVALID_ARGUMENT, "--models");
    assertFails(() -> create("audio", MINI_LM), INVALID_ARGUMENT, "not for the preset audio");
  }
}
