package akin.cli.serve;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option of the commands that run an index node. */
final class DataOption {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where to keep the data. Default: ${DEFAULT-VALUE}.")
  Path folder = Path.of("akin-data");
}
