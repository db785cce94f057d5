package akin.common;

import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerStreamTracer;
import io.grpc.Status;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.Histogram;
import org.jspecify.annotations.Nullable;

/** Times every call, by method and status. */
final class CallMetrics extends ServerStreamTracer.Factory {
  private final Histogram seconds;

  CallMetrics(CollectorRegistry registry) {
    seconds =
        Histogram.build("akin_grpc_call_seconds", "The time from the start of a call to its end.")
            .labelNames("method", "code")
            .exponentialBuckets(0.0001, 4, 10)
            .register(registry);
  }

  @Override
  public ServerStreamTracer newServerStreamTracer(String requestedMethod, Metadata headers) {
    long start = System.nanoTime();
    return new ServerStreamTracer() {
      // Set only for methods that exist, so that clients cannot invent labels.
      private volatile @Nullable MethodDescriptor<?, ?> method;

      @Override
      public void serverCallStarted(ServerCallInfo<?, ?> call) {
        method = call.getMethodDescriptor();
      }

      @Override
      public void streamClosed(Status status) {
        MethodDescriptor<?, ?> known = method;
        seconds
            .labels(known == null ? "unknown" : known.getFullMethodName(), status.getCode().name())
            .observe((System.nanoTime() - start) / 1e9);
      }
    };
  }
}
