package akin.cli.serve;

import akin.common.ServiceHost;
import akin.index.IndexModule;
import com.google.inject.Module;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "index", description = "Runs an index node, which holds shards.")
public final class IndexCommand extends ServiceCommand {
  @Mixin DataOption data = new DataOption();

  IndexCommand() {
    super(7410);
  }

  @Override
  Module service(ServiceHost process) {
    return new IndexModule(data.folder);
  }
}
