package akin.index.raft;

import akin.common.Calls;
import akin.common.Dialer;
import akin.internal.v1.PeerServiceGrpc;
import akin.internal.v1.PollRequest;
import akin.internal.v1.PollResponse;
import com.google.common.net.HostAndPort;
import io.grpc.Channel;
import io.grpc.ConnectivityState;
import io.grpc.Context;
import io.grpc.ManagedChannel;
import io.grpc.StatusException;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** The other index nodes, by id. Their addresses may change. */
public final class Peers {
  private static final Duration POLL_TIMEOUT = Duration.ofSeconds(1);

  private final Dialer dialer;
  private final UnaryOperator<String> addresses;
  private final Map<String, ManagedChannel> channels = new ConcurrentHashMap<>();
  private final Map<String, Long> redialled = new ConcurrentHashMap<>();

  /** Takes the address of each id, which is empty if it is not known. */
  public Peers(Dialer dialer, UnaryOperator<String> addresses) {
    this.dialer = dialer;
    this.addresses = addresses;
  }

  Channel channel(String node) throws IOException {
    String address = addresses.apply(node);
    if (address.isEmpty()) {
      throw new IOException("no router has told where node " + node + " is");
    }
    ManagedChannel channel =
        channels.computeIfAbsent(address, _ -> dialer.connect(HostAndPort.fromString(address)));
    // Left to itself, gRPC would wait up to two minutes after the peer is back.
    long quarter = System.nanoTime() / 250_000_000;
    if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE
        && !Objects.equals(redialled.put(address, quarter), quarter)) {
      channel.resetConnectBackoff();
    }
    return channel;
  }

  /**
   * Asks a node for its standings, on behalf of all callers. One that is silent holds no groups.
   */
  CompletableFuture<PollResponse> poll(String node, Map<String, Long> reached) {
    CompletableFuture<PollResponse> answer = new CompletableFuture<>();
    Calls.start(
        Context.ROOT,
        () -> {
          try {
            answer.complete(
                PeerServiceGrpc.newBlockingV2Stub(channel(node))
                    .withDeadlineAfter(POLL_TIMEOUT)
                    .poll(PollRequest.newBuilder().setNodeId(node).putAllReached(reached).build()));
          } catch (IOException | StatusException | RuntimeException e) {
            answer.complete(PollResponse.getDefaultInstance());
          }
        });
    return answer;
  }
}
