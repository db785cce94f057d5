package akin.index;

import akin.common.Lifecycle;
import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.multibindings.Multibinder;
import io.grpc.BindableService;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;

/** The index service. */
public final class IndexModule extends AbstractModule {
  private final Path data;

  public IndexModule(Path data) {
    this.data = data;
  }

  @Override
  protected void configure() {
    Multibinder<BindableService> services =
        Multibinder.newSetBinder(binder(), BindableService.class);
    services.addBinding().to(CatalogEndpoint.class);
    services.addBinding().to(ShardEndpoint.class);
  }

  @Provides
  @Singleton
  DataFolder dataFolder(Lifecycle lifecycle) throws IOException {
    return lifecycle.add(new DataFolder(data));
  }
}
