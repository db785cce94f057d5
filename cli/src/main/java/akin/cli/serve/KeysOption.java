package akin.cli.serve;

import akin.common.security.OptionFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that has the public API ask for keys. */
final class KeysOption {
  @Option(
      names = "--keys",
      paramLabel = "FILE",
      description = "The API keys to accept, from \"akin key\". Without it, calls need none.")
  @Nullable Path path;

  @Nullable OptionFile file() {
    return path == null ? null : new OptionFile("--keys", path);
  }
}
