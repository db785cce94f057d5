package akin.common;

import akin.internal.v1.ShardServiceGrpc;
import akin.v1.ClusterServiceGrpc;
import akin.v1.SearchServiceGrpc;
import io.grpc.MethodDescriptor;
import io.prometheus.client.Collector;
import io.prometheus.client.GaugeMetricFamily;
import java.util.List;
import java.util.Map;

/**
 * What one server takes on at once, by its heap and its cores. Calls go in lanes, so that a flood
 * of one kind leaves room for the others. {@code docs/api.md} states all this for users.
 */
final class Quotas extends Collector {
  private static final long HEAP = Runtime.getRuntime().maxMemory();
  private static final long CALLS =
      Math.min(HEAP / (256 << 10), 512L * Runtime.getRuntime().availableProcessors());
  private static final String MORE_HEAP = "make it smaller, or raise the server's -Xmx";

  /** A request is held as bytes, as a message and as what is made of it. */
  final Quota requests = Quota.ofBytes(HEAP / 6, "requests", MORE_HEAP);

  final Quota answers = Quota.ofBytes(HEAP / 6, "answers", MORE_HEAP);

  private final Quota calls = Quota.ofPlaces(CALLS, "calls in progress");
  private final Quota streams = Quota.ofPlaces(CALLS, "open NextNeighbors streams");
  private final Quota admin = Quota.ofPlaces(64, "calls about the cluster");

  /** Each may have a flow-control window of unread bytes, which are not counted as requests yet. */
  private final Quota uploads =
      Quota.ofPlaces(Math.min(CALLS, HEAP / (2 * Gate.WINDOW_BYTES)), "uploads in progress");

  // There may be several routers, and one write becomes a call for each shard.
  private final Quota innerCalls = Quota.ofPlaces(4 * CALLS, "calls from routers");
  private final Quota innerStreams = Quota.ofPlaces(4 * CALLS, "open searches from routers");

  static boolean isInternal(MethodDescriptor<?, ?> method) {
    return method.getFullMethodName().startsWith("akin.internal.");
  }

  Quota laneOf(MethodDescriptor<?, ?> method) {
    if (method.getType().clientSendsOneMessage()) {
      return isInternal(method)
          ? innerCalls
          : ClusterServiceGrpc.SERVICE_NAME.equals(method.getServiceName()) ? admin : calls;
    }
    return switch (String.valueOf(method.getServiceName())) {
      case SearchServiceGrpc.SERVICE_NAME -> streams;
      case ShardServiceGrpc.SERVICE_NAME -> innerStreams;
      default -> uploads;
    };
  }

  @Override
  public List<MetricFamilySamples> collect() {
    List<String> label = List.of("limit");
    GaugeMetricFamily used = new GaugeMetricFamily("akin_limit_used", "What is in use.", label);
    GaugeMetricFamily most = new GaugeMetricFamily("akin_limit_max", "What may be in use.", label);
    Map.of(
            "request_bytes", requests,
            "answer_bytes", answers,
            "calls", calls,
            "streams", streams,
            "admin_calls", admin,
            "uploads", uploads,
            "router_calls", innerCalls,
            "router_streams", innerStreams)
        .forEach(
            (name, quota) -> {
              used.addMetric(List.of(name), (double) quota.used());
              most.addMetric(List.of(name), (double) quota.limit());
            });
    return List.of(used, most);
  }
}
