package akin.extractor.model;

import static akin.extractor.model.ModelChecks.assertDirection;
import static akin.extractor.model.ModelChecks.assertRefused;
import static akin.extractor.model.ModelChecks.embed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.v1.FeatureValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ModelsTest extends ToyFolder {
  @Test
  void aCollectionNeedsTheVeryFilesThatItWasMadeWith() throws IOException {
    Path toy = Toys.sentences(folder.resolve("toy"), Toys.TABLE);
    String digest = models.named("toy").feature().getModelDigest();
    Toys.write(Toys.sentences(folder.resolve("a/copy"), Toys.TABLE), "README.md", "More.");
    assertDirection(embed(models.get("a/copy", digest), "a"), 1e-6f, 1, 0);

    Toys.write(toy, "1_Pooling/config.json", "{'pooling_mode': 'max'}");
    assertThatThrownBy(() -> models.get("toy", digest))
        .hasMessageContainingAll("FAILED_PRECONDITION", "not those");
    Files.delete(toy.resolve("1_Pooling/config.json"));
    assertThat(models.get("toy", digest).feature().getDimension()).isEqualTo(2);
    Toys.sentences(toy, 1, 2, 3, 4);
    assertThatThrownBy(() -> models.get("toy", digest)).hasMessageContaining("not those");
    assertThatThrownBy(() -> models.get("gone", digest))
        .hasMessageContainingAll("FAILED_PRECONDITION", "no such folder");
  }

  @Test
  void aNameIsNoPath() throws IOException {
    Path outside = Toys.sentences(root.resolve("outside"), Toys.TABLE);
    Toys.sentences(folder.resolve("a/b/c"), Toys.TABLE);
    for (String name :
        List.of(
            "../outside", outside.toString(), "a/b/c", "a/..", ".", "a/b?c", "file:a", "a\\b")) {
      assertRefused(models, name, "give a Hugging Face name");
    }
    assertRefused(models, "owner/name", "--offline");
  }

  @Test
  void aNetworkCannotReadOtherFiles() throws IOException {
    Path table = root.resolve("table");
    byte[] values = Toys.bytes(Toys.TABLE).toByteArray();
    Files.write(table, values);
    // The last is a file in the working directory, where the runtime would look by itself.
    for (String location : List.of("table", "../../../table", table.toString(), "pom.xml")) {
      Path toy = Toys.sentences(folder.resolve("toy" + location.length()), location);
      Files.write(toy.resolve("onnx/table"), values);
      assertRefused(models, toy.getFileName().toString(), "External data path validation failed");
    }
  }

  @Test
  void saysWhatIsWrongWithAModel() throws IOException {
    Toys.withOperator(folder.resolve("custom"), "Novel");
    assertRefused(models, "custom", "custom operators");
    Toys.sentences(folder.resolve("zero"), 0, 0, 0, 0);
    assertRefused(models, "zero", "zero or not finite");
    Toys.write(folder, "torch/config.json", "{}");
    assertRefused(models, "torch", "scripts/export-model torch");
    for (String file : List.of("config.json", "tokenizer.json", "onnx/model.onnx")) {
      Toys.write(Toys.sentences(folder.resolve("cut"), Toys.TABLE), file, "{'cut");
      assertRefused(models, "cut", Path.of(file).getFileName().toString());
    }
    Toys.write(
        Toys.sentences(folder.resolve("dense"), Toys.TABLE),
        "modules.json",
        "[{'type': 'sentence_transformers.models.Dense'}]");
    assertRefused(models, "dense", "dense layer");
  }

  @Test
  void threadsShareMoreModelsThanStayLoaded() throws Exception {
    int count = 12;
    for (int i = 0; i < count; i++) {
      Toys.sentences(folder.resolve("toy" + i), 1, 1, 1, i, 0, 0, 0, 0);
    }
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      List<Future<FeatureValue>> results =
          IntStream.range(0, 20 * count)
              .mapToObj(
                  i ->
                      threads.submit(() -> embed(models.named("toy" + i % count), "a ".repeat(99))))
              .toList();
      for (int i = 0; i < results.size(); i++) {
        assertDirection(results.get(i).get(), 1e-6f, 1, i % count);
      }
    }
  }
}
