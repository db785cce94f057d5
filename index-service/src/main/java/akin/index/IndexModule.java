package akin.index;

import akin.common.Lifecycle;
import akin.index.raft.PeerEndpoint;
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
  private final String advertised;

  /** Takes where other nodes should call this one; empty if where routers do. */
  public IndexModule(Path data, String advertised) {
    this.data = data;
    this.advertised = advertised;
  }

  @Override
  protected void configure() {
    Multibinder<BindableService> services =
        Multibinder.newSetBinder(binder(), BindableService.class);
    services.addBinding().to(CatalogEndpoint.class);
    services.addBinding().to(ShardEndpoint.class);
    services.addBinding().to(InspectionEndpoint.class);
    services.addBinding().to(PeerEndpoint.class);
    bind(Greetings.Advertised.class).toInstance(new Greetings.Advertised(advertised));
    bind(Steward.class).asEagerSingleton();
    bind(Readiness.class).asEagerSingleton();
  }

  @Provides
  PeerEndpoint peerEndpoint(Replicas replicas) {
    return new PeerEndpoint(replicas.raft(), replicas.room());
  }

  @Provides
  @Singleton
  DataFolder dataFolder(Lifecycle lifecycle) throws IOException {
    return lifecycle.add(new DataFolder(data));
  }
}
