package akin.extractor.model;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A base for tests that write their own models. */
abstract class ToyFolder {
  @TempDir Path root;
  Path folder;
  Models models;

  @BeforeEach
  void open() {
    folder = root.resolve("models");
    models = ModelChecks.offline(folder);
  }

  @AfterEach
  void close() {
    models.close();
  }
}
