package akin.cli.serve;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Strings.emptyToNull;
import static java.util.Objects.requireNonNullElse;

import akin.extractor.model.ModelSettings;
import java.net.URI;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The options of the commands that run an extractor. */
final class ModelOptions {
  @Option(
      names = "--models",
      paramLabel = "DIR",
      description =
          "The folder of neural models, where downloads go too. Default: ${DEFAULT-VALUE}.")
  Path folder =
      Path.of(
          variable("XDG_CACHE_HOME", variable("HOME", System.getProperty("user.home")) + "/.cache"),
          "akin/models");

  @Option(
      names = "--offline",
      description =
          "Downloads no models. They otherwise come from Hugging Face, or from the mirror in HF_ENDPOINT.")
  boolean offline;

  ModelSettings settings() {
    String hub = variable("HF_ENDPOINT", "https://huggingface.co");
    checkArgument(hub.matches("https?://.+"), "HF_ENDPOINT must start with https:// or http://");
    return new ModelSettings(folder, URI.create(hub), offline);
  }

  private static String variable(String name, String usual) {
    return requireNonNullElse(emptyToNull(System.getenv(name)), usual);
  }
}
