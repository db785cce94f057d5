package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import akin.common.Calls;
import akin.common.Channels;
import akin.common.Lifecycle;
import akin.common.ListenSettings;
import akin.common.ServiceHost;
import akin.common.security.Security;
import akin.index.IndexModule;
import akin.router.RouterModule;
import akin.router.cluster.Cluster;
import akin.router.cluster.Peer;
import akin.v1.SearchRequest;
import akin.v1.SearchServiceGrpc;
import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import com.google.common.net.HostAndPort;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.stub.MetadataUtils;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Which of a client's headers reach an index node. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TraceHeadersTest {
  private final Lifecycle lifecycle = new Lifecycle();
  private final Queue<Map<String, String>> arrived = new ConcurrentLinkedQueue<>();
  private ManagedChannel router;

  private final class Tap implements ServerInterceptor {
    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
        ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
      if (call.getMethodDescriptor().getFullMethodName().endsWith("/Rank")) {
        arrived.add(Maps.toMap(headers.keys(), name -> headers.get(key(name))));
      }
      return next.startCall(call, headers);
    }
  }

  @BeforeAll
  void start(@TempDir Path folder) throws Exception {
    Security tapped =
        new Security(Security.NONE.port(), List.of(new Tap()), Security.NONE.peers(), "");
    HostAndPort node =
        lifecycle
            .add(new ServiceHost())
            .listen(
                new IndexModule(folder, ""),
                new ListenSettings(InetAddress.getLoopbackAddress(), 0, 0, false, false, tapped))
            .grpc();
    ServiceHost host = lifecycle.add(new ServiceHost());
    Cluster cluster =
        new Cluster(
            List.of(node.toString()),
            name -> new Peer(name, host.connect(node)),
            new Cluster.Layout(1, 1));
    HostAndPort address = host.listen(new RouterModule(cluster, null), Checks.ANY_PORTS).grpc();
    Api api = lifecycle.add(new Api(address));
    api.create("points", Api.feature(2, "l2"));
    api.upsert("points", List.of(Client.item("a", new float[] {1, 2})));
    router = Channels.to(address);
    lifecycle.add(router::shutdownNow);
  }

  @BeforeEach
  void forget() {
    arrived.clear();
  }

  @AfterAll
  void stop() {
    lifecycle.close();
  }

  private static Metadata.Key<String> key(String name) {
    return Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER);
  }

  private int search(Map<String, String> headers) {
    Metadata sent = new Metadata();
    headers.forEach((name, value) -> sent.put(key(name), value));
    return Iterators.size(
        SearchServiceGrpc.newBlockingStub(router)
            .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(sent))
            .search(
                SearchRequest.newBuilder()
                    .setCollection("points")
                    .setQuery(Api.query(0, 0))
                    .setK(1)
                    .build()));
  }

  @Test
  void allKindsArriveAtTheirLongest() {
    Map<String, String> trace =
        Maps.toMap(
            List.of(
                "traceparent",
                "tracestate",
                "b3",
                "x-b3-traceid",
                "x-b3-spanid",
                "x-b3-parentspanid",
                "x-b3-sampled",
                "x-b3-flags",
                "x-request-id"),
            name -> name.repeat(256).substring(0, 512));
    search(trace);
    assertThat(arrived.remove()).containsAllEntriesOf(trace);
    search(Map.of());
    assertThat(arrived.remove().keySet()).doesNotContainAnyElementsOf(trace.keySet());
  }

  @Test
  void othersAndOverlongOnesStayBehind() {
    search(Map.of("b3", "1", "tracestate", "a".repeat(513), "authorization", "x", "cookie", "y"));
    assertThat(arrived.remove())
        .containsEntry("b3", "1")
        .doesNotContainKeys("tracestate", "authorization", "cookie");
  }

  @Test
  void searchesThatShareAStreamLendItOneOfTheirTraces() {
    List<String> ids = IntStream.range(0, 200).mapToObj(Integer::toString).toList();
    var _ = Calls.inParallel(ids, id -> search(Map.of("x-request-id", id)));
    assertThat(arrived.stream().map(headers -> headers.get("x-request-id")))
        .isNotEmpty()
        .doesNotHaveDuplicates()
        .isSubsetOf(ids);
  }
}
