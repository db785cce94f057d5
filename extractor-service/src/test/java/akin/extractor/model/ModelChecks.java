package akin.extractor.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import akin.common.Wire;
import akin.extractor.descriptor.Descriptor;
import akin.v1.Cue;
import akin.v1.FeatureValue;
import java.net.URI;
import java.nio.file.Path;

/** What the tests of models share. */
final class ModelChecks {
  private ModelChecks() {}

  static Models offline(Path folder) {
    return new Models(new ModelSettings(folder, URI.create(""), true));
  }

  static FeatureValue embed(Descriptor model, String words) {
    return model.interpret(Cue.newBuilder().setWords(words).build()).getParts(0);
  }

  static void assertDirection(FeatureValue part, float tolerance, float... expected) {
    assertThat(Wire.floats(part.getVector()))
        .containsExactly(Embeddings.unit(expected), within(tolerance));
  }

  static void assertRefused(Models models, String name, String reason) {
    assertThatThrownBy(() -> models.named(name))
        .hasMessageContainingAll("INVALID_ARGUMENT", reason);
  }
}
