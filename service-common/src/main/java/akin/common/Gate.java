package akin.common;

import static com.google.common.base.Preconditions.checkArgument;

import akin.internal.v1.CatalogServiceGrpc;
import akin.internal.v1.PeerServiceGrpc;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerStreamTracer;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.netty.NettyServerBuilder;
import io.prometheus.client.CollectorRegistry;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;

/**
 * Lets calls into a server as far as its {@link Quotas} allow, refuses the others on the network
 * thread, and ends those whose clients have stalled.
 */
public final class Gate extends ServerStreamTracer.Factory
    implements ServerInterceptor, AutoCloseable {
  public static final Duration USUAL_STALL = Duration.ofSeconds(60);

  /** What a client may send on a stream before it is read. gRPC would let this grow eightfold. */
  static final int WINDOW_BYTES = 1 << 20;

  private static final String GREET = CatalogServiceGrpc.getGreetMethod().getFullMethodName();

  private static final ServerStreamTracer VITAL =
      new ServerStreamTracer() {
        @Override
        public Context filterContext(Context context) {
          return context.withValue(Ticket.KEY, Ticket.VITAL);
        }
      };

  private static final Logger NETTY = Logger.getLogger("io.grpc.netty.NettyServerHandler");

  static {
    // It would print a stack trace for each response that a reader has left behind.
    NETTY.setFilter(
        record ->
            record.getThrown() == null
                || !"Stream closed before write could take place"
                    .equals(record.getThrown().getMessage()));
  }

  final Quotas quotas;
  final Duration stall;
  private final Set<CountedTicket> watched = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("akin-gate").daemon().factory());

  Gate(Duration stall, CollectorRegistry registry) {
    checkArgument(stall.toSeconds() >= 1, "--stall-seconds must be at least 1");
    this.stall = stall;
    this.quotas = new Quotas().register(registry);
    var _ =
        clock.scheduleWithFixedDelay(
            () -> watched.forEach(CountedTicket::watch), 1, 1, TimeUnit.SECONDS);
  }

  NettyServerBuilder guard(NettyServerBuilder server) {
    return server.flowControlWindow(WINDOW_BYTES).addStreamTracerFactory(this).intercept(this);
  }

  /** To refuse these would turn overload into elections and restarts. */
  private static boolean isVital(String method) {
    return method.startsWith(PeerServiceGrpc.SERVICE_NAME)
        || method.startsWith(HealthGrpc.SERVICE_NAME)
        || method.equals(GREET);
  }

  @Override
  public ServerStreamTracer newServerStreamTracer(String method, Metadata headers) {
    return isVital(method) ? VITAL : new Arrivals(new CountedTicket(this));
  }

  @Override
  public <Q, R> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
    if (!(Ticket.KEY.get() instanceof CountedTicket ticket)) {
      return next.startCall(call, headers);
    }
    SharedCall<Q, R> shared = new SharedCall<>(call);
    Quota lane = quotas.laneOf(call.getMethodDescriptor());
    if (!lane.tryTake(1)) {
      shared.close(lane.full(), new Metadata());
      return new ServerCall.Listener<>() {};
    }
    ticket.admit(shared, lane);
    // A router may rightly be silent while it waits for others, and it watches its own clients.
    if (!Quotas.isInternal(call.getMethodDescriptor())) {
      watched.add(ticket);
    }
    return next.startCall(shared, headers);
  }

  void forget(CountedTicket ticket) {
    watched.remove(ticket);
  }

  @Override
  public void close() {
    clock.shutdownNow();
  }
}
