package akin.cli.serve;

import akin.common.ServiceHost;
import akin.extractor.ExtractorModule;
import com.google.inject.Module;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "extractor", description = "Runs an extractor, which turns media into features.")
public final class ExtractorCommand extends ServiceCommand {
  @Mixin ModelOptions models = new ModelOptions();

  ExtractorCommand() {
    super(7420);
  }

  @Override
  Module service(ServiceHost process) {
    return new ExtractorModule(models.settings());
  }
}
