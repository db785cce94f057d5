package akin.extractor.model;

import static akin.extractor.model.ModelChecks.assertDirection;
import static akin.extractor.model.ModelChecks.embed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import akin.extractor.descriptor.Descriptor;
import akin.extractor.text.Texts;
import akin.v1.FeatureValue;
import com.google.common.primitives.Floats;
import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds exported models to what PyTorch and transformers make of the same input. */
class ReferenceTest {
  private static final Path FOLDER = Path.of("../.cache/models");

  private record Reference(List<Float> picture, Map<String, List<Float>> texts) {}

  @ParameterizedTest
  @CsvSource({
    "facebook/dinov2-small, image-encoder, true, 0",
    "microsoft/resnet-50, image-encoder, true, 0",
    "sentence-transformers/all-MiniLM-L6-v2, sentence-encoder, false, 3",
    "tiny-clip, clip, true, 3"
  })
  void agreesWithPyTorch(String name, String extractor, boolean sees, int texts)
      throws IOException {
    Path file = FOLDER.resolve(name).resolve("reference.json");
    assumeTrue(Files.exists(file), "scripts/test-models has not exported " + name);
    Reference reference = new Gson().fromJson(Files.readString(file), Reference.class);
    try (Models models = ModelChecks.offline(FOLDER)) {
      Descriptor model = models.named(name);
      assertThat(model.feature().getExtractor()).isEqualTo(extractor);
      List<FeatureValue> parts =
          Texts.with(Files.readAllBytes(file.resolveSibling("reference.png")), model::describe);
      assertThat(parts).hasSize(sees ? 1 : 0);
      parts.forEach(part -> assertDirection(part, 5e-4f, Floats.toArray(reference.picture())));
      assertThat(reference.texts()).hasSize(texts);
      reference
          .texts()
          .forEach(
              (text, vector) -> assertDirection(embed(model, text), 1e-5f, Floats.toArray(vector)));
    }
  }
}
