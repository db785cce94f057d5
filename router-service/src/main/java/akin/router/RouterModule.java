package akin.router;

import akin.router.cluster.Cluster;
import akin.router.cluster.Peer;
import com.google.inject.AbstractModule;
import com.google.inject.multibindings.Multibinder;
import io.grpc.BindableService;
import org.jspecify.annotations.Nullable;

/** The router service. */
public final class RouterModule extends AbstractModule {
  private final Cluster cluster;
  private final @Nullable Peer extractor;

  /** Without an extractor, the router takes vectors only. */
  public RouterModule(Cluster cluster, @Nullable Peer extractor) {
    this.cluster = cluster;
    this.extractor = extractor;
  }

  @Override
  protected void configure() {
    bind(Cluster.class).toInstance(cluster);
    bind(Extractor.class).toInstance(new Extractor(extractor));
    bind(ClusterWatch.class).asEagerSingleton();
    bind(ClusterMetrics.class).asEagerSingleton();
    Multibinder<BindableService> services =
        Multibinder.newSetBinder(binder(), BindableService.class);
    services.addBinding().to(CollectionEndpoint.class);
    services.addBinding().to(BackupEndpoint.class);
    services.addBinding().to(ClusterEndpoint.class);
    services.addBinding().to(ItemEndpoint.class);
    services.addBinding().to(SearchEndpoint.class);
    services.addBinding().to(CopyEndpoint.class);
  }
}
