package akin.cli.serve;

import akin.common.ServiceHost;
import akin.index.IndexModule;
import com.google.common.net.HostAndPort;
import com.google.inject.Module;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "index", description = "Runs an index node, which holds shards.")
public final class IndexCommand extends ServiceCommand {
  @Mixin DataOption data = new DataOption();

  @Option(
      names = "--advertise",
      paramLabel = "HOST:PORT",
      description = "Where other index nodes should call this one. Default: where routers do.")
  @Nullable HostAndPort advertise;

  IndexCommand() {
    super(7410);
  }

  @Override
  Module service(ServiceHost process) {
    return new IndexModule(data.folder, advertise == null ? "" : advertise.toString());
  }
}
