package akin.cli.serve;

import akin.common.ServiceHost;
import akin.common.security.Security;
import akin.common.security.Watcher;
import akin.extractor.ExtractorModule;
import akin.extractor.model.ModelSettings;
import akin.index.IndexModule;
import akin.router.RouterModule;
import akin.router.cluster.Cluster;
import akin.router.cluster.Peer;
import com.google.inject.Module;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The three services in one process, joined by in-process channels. */
@Command(
    name = "serve",
    description = "Runs a router, an index node and an extractor in one process.")
public final class ServeCommand extends ServiceCommand {
  @Mixin DataOption data = new DataOption();
  @Mixin ModelOptions models = new ModelOptions();
  @Mixin KeysOption keys = new KeysOption();

  @Option(
      names = "--shards",
      paramLabel = "N",
      description = "The number of shards of a new data folder. Default: 1.")
  int shards;

  ServeCommand() {
    super(7400);
  }

  @Override
  Security security(Watcher watcher) throws IOException {
    return tls.external(keys, watcher);
  }

  @Override
  Module service(ServiceHost process) throws IOException {
    return assemble(process, data.folder, shards, models.settings());
  }

  /** As below, with the usual folder of models. */
  public static Module assemble(ServiceHost process, Path data, int shards) throws IOException {
    return assemble(process, data, shards, new ModelOptions().settings());
  }

  /** Starts an index node and an extractor within a process, and returns their router. */
  public static Module assemble(ServiceHost process, Path data, int shards, ModelSettings models)
      throws IOException {
    Peer index = new Peer("the index node", process.embed(new IndexModule(data, "")));
    Peer extractor = new Peer("the extractor", process.embed(new ExtractorModule(models)));
    return new RouterModule(
        new Cluster(List.of(""), _ -> index, new Cluster.Layout(shards, 1)), extractor);
  }
}
