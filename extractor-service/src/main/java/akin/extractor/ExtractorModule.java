package akin.extractor;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.Multibinder;
import io.grpc.BindableService;

/** The extractor service. */
public final class ExtractorModule extends AbstractModule {
  @Override
  protected void configure() {
    Multibinder.newSetBinder(binder(), BindableService.class)
        .addBinding()
        .to(ExtractorEndpoint.class);
  }
}
