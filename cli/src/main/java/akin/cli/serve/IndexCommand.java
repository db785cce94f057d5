package akin.cli.serve;

import akin.common.ServiceHost;
import akin.index.IndexModule;
import com.google.inject.Module;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "index", description = "Runs an index node, which holds shards.")
public final class IndexCommand extends ServiceCommand {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where to keep the data. Default: ${DEFAULT-VALUE}.")
  Path data = Path.of("akin-data");

  IndexCommand() {
    super(7410);
  }

  @Override
  Module service(ServiceHost process) {
    return new IndexModule(data);
  }
}
