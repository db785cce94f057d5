package akin.extractor;

import akin.common.Lifecycle;
import akin.extractor.model.ModelSettings;
import akin.extractor.model.Models;
import boofcv.concurrency.BoofConcurrency;
import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.multibindings.Multibinder;
import io.grpc.BindableService;
import jakarta.inject.Singleton;

/** The extractor service. */
public final class ExtractorModule extends AbstractModule {
  private final ModelSettings settings;

  public ExtractorModule(ModelSettings settings) {
    this.settings = settings;
  }

  @Provides
  @Singleton
  Models models(Lifecycle lifecycle) {
    return lifecycle.add(new Models(settings));
  }

  @Override
  protected void configure() {
    // Files are described in parallel, so the library needs no threads of its own.
    BoofConcurrency.USE_CONCURRENT = false;
    Multibinder.newSetBinder(binder(), BindableService.class)
        .addBinding()
        .to(ExtractorEndpoint.class);
  }
}
