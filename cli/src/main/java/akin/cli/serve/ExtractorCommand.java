package akin.cli.serve;

import akin.common.ServiceHost;
import akin.extractor.ExtractorModule;
import com.google.inject.Module;
import picocli.CommandLine.Command;

@Command(name = "extractor", description = "Runs an extractor, which turns media into features.")
public final class ExtractorCommand extends ServiceCommand {
  ExtractorCommand() {
    super(7420);
  }

  @Override
  Module service(ServiceHost process) {
    return new ExtractorModule();
  }
}
