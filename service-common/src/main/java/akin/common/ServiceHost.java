package akin.common;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.google.inject.CreationException;
import com.google.inject.Guice;
import com.google.inject.Key;
import com.google.inject.Module;
import com.google.inject.Stage;
import io.grpc.BindableService;
import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.ServerBuilder;
import io.grpc.ServerInterceptor;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.HealthStatusManager;
import io.grpc.protobuf.services.ProtoReflectionServiceV1;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.cache.caffeine.CacheMetricsCollector;
import io.prometheus.client.hotspot.DefaultExports;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Runs the services of one process. A service is a Guice module that adds to the set of {@link
 * BindableService}s; it may inject the {@link CollectorRegistry}, the {@link
 * CacheMetricsCollector}, the {@link Lifecycle}, the {@link Dialer} and its {@link
 * HealthStatusManager}.
 */
public final class ServiceHost implements AutoCloseable {
  /**
   * A peer that has been silent this long is pinged, so that its streams end if it has vanished.
   */
  static final Duration KEEP_ALIVE = Duration.ofSeconds(30);

  /** How long calls in progress get to finish at shutdown, unless {@link #drainFor} says. */
  public static final Duration GRACE = Duration.ofSeconds(5);

  /** The addresses that a service has got. */
  public record Addresses(HostAndPort grpc, HostAndPort http) {}

  private final CollectorRegistry registry = new CollectorRegistry();
  private final CallMetrics callMetrics = new CallMetrics(registry);
  private final CacheMetricsCollector cacheMetrics = new CacheMetricsCollector().register(registry);
  private final Lifecycle lifecycle = new Lifecycle();
  private final Set<ManagedChannel> channels = ConcurrentHashMap.newKeySet();
  private final ChannelCredentials peers;
  private volatile Duration grace = GRACE;
  private Duration stall = Gate.USUAL_STALL;

  /** Calls other services in plaintext. */
  public ServiceHost() {
    this(InsecureChannelCredentials.create());
  }

  public ServiceHost(ChannelCredentials peers) {
    this.peers = peers;
  }

  /** Starts a service on the network, and the process's HTTP port. */
  public Addresses listen(Module service, ListenSettings settings) throws IOException {
    DefaultExports.register(registry);
    String host = InetAddresses.toAddrString(settings.host());
    Gate gate = lifecycle.add(new Gate(stall, registry));
    int binding = settings.port();
    HealthStatusManager health = new HealthStatusManager();
    try {
      Server server =
          start(
              service,
              health,
              settings.security().checks(),
              gate.guard(
                      NettyServerBuilder.forAddress(
                          new InetSocketAddress(settings.host(), settings.port()),
                          settings.security().port()))
                  .maxInboundMessageSize(Limits.REQUEST_BYTES)
                  .keepAliveTime(KEEP_ALIVE.toSeconds(), TimeUnit.SECONDS)
                  .permitKeepAliveTime(KEEP_ALIVE.toSeconds() / 3, TimeUnit.SECONDS));
      binding = settings.httpPort();
      HttpPort http = lifecycle.add(new HttpPort(settings, registry, health));
      return new Addresses(
          HostAndPort.fromParts(host, server.getPort()), HostAndPort.fromParts(host, http.port()));
    } catch (IOException e) {
      if (Throwables.getRootCause(e) instanceof BindException cause) {
        throw new IOException(
            "cannot listen on %s (%s); choose other ports with --port and --http-port"
                .formatted(HostAndPort.fromParts(host, binding), cause.getMessage()),
            e);
      }
      throw e;
    }
  }

  /** Starts a service that only this process can call, and returns the channel to it. */
  public ManagedChannel embed(Module service) throws IOException {
    String name = InProcessServerBuilder.generateName();
    start(service, new HealthStatusManager(), List.of(), InProcessServerBuilder.forName(name));
    ManagedChannel channel = InProcessChannelBuilder.forName(name).directExecutor().build();
    lifecycle.add(channel::shutdown);
    return channel;
  }

  /** Returns a channel to another process, which lives until this host closes. */
  public ManagedChannel connect(HostAndPort address) {
    return connect(address, "pick_first");
  }

  /** As {@link #connect}, for equal processes that share a name. They take calls in turn. */
  public ManagedChannel connectToAll(HostAndPort address) {
    return connect(address, "round_robin");
  }

  private ManagedChannel connect(HostAndPort address, String policy) {
    ManagedChannel channel =
        Channels.builder(address, peers)
            .defaultLoadBalancingPolicy(policy)
            .intercept(TraceHeaders.RELAY)
            .build();
    NameWatch.follow(address.getHost(), channel);
    channels.removeIf(ManagedChannel::isShutdown);
    channels.add(channel);
    return channel;
  }

  @SuppressWarnings("deprecation") // Many clients still speak only the alpha version of reflection.
  private Server start(
      Module service,
      HealthStatusManager health,
      List<ServerInterceptor> checks,
      ServerBuilder<?> builder)
      throws IOException {
    // For liveness probes, which must not restart a process that waits for others.
    health.setStatus("live", ServingStatus.SERVING);
    wire(service, health).forEach(builder::addService);
    // The interceptor that is added last runs first.
    checks.forEach(builder::intercept);
    Server server =
        builder
            .addService(health.getHealthService())
            .addService(ProtoReflectionServiceV1.newInstance())
            .addService(io.grpc.protobuf.services.ProtoReflectionService.newInstance())
            .addStreamTracerFactory(callMetrics)
            .addStreamTracerFactory(TraceHeaders.RELAY)
            .directExecutor()
            .build()
            .start();
    lifecycle.add(
        () -> {
          health.enterTerminalState();
          server.shutdown().awaitTermination(grace.toMillis(), TimeUnit.MILLISECONDS);
          server.shutdownNow().awaitTermination();
        });
    return server;
  }

  private Set<BindableService> wire(Module service, HealthStatusManager health) throws IOException {
    Module shared =
        binder -> {
          binder.bind(CollectorRegistry.class).toInstance(registry);
          binder.bind(CacheMetricsCollector.class).toInstance(cacheMetrics);
          binder.bind(Lifecycle.class).toInstance(lifecycle);
          binder.bind(Dialer.class).toInstance(this::connect);
          binder.bind(HealthStatusManager.class).toInstance(health);
        };
    try {
      return Guice.createInjector(Stage.PRODUCTION, shared, service).getInstance(new Key<>() {});
    } catch (CreationException e) {
      // A folder that cannot be opened should read as that, not as a report on the wiring.
      if (e.getErrorMessages().iterator().next().getCause() instanceof IOException cause) {
        throw cause;
      }
      throw e;
    }
  }

  /** Sets, before {@link #listen}, how long a call waits for its client. */
  public void stallAfter(Duration stall) {
    this.stall = stall;
  }

  /** Sets how long {@link #close} waits for calls in progress. */
  public void drainFor(Duration grace) {
    this.grace = grace;
  }

  /** Lets calls in progress finish, then stops everything. */
  @Override
  public void close() {
    lifecycle.close();
    channels.forEach(ManagedChannel::shutdownNow);
  }
}
