package akin.router.cluster;

import akin.common.Calls;
import akin.common.Errors;
import akin.internal.v1.CatalogServiceGrpc;
import akin.internal.v1.GreetRequest;
import akin.internal.v1.GreetResponse;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** An address at which the router looks for an index node, and what it last heard there. */
final class Member {
  /** A node that takes longer than this to greet back is taken for hung. */
  private static final Duration GREETING = Duration.ofSeconds(2);

  /** A node that is given a map creates its groups first. */
  private static final Duration JOINING = Duration.ofSeconds(30);

  final String address;
  private final Function<String, Peer> dialer;
  private final AtomicLong failures = new AtomicLong();
  private volatile Peer peer;
  private volatile GreetResponse report = GreetResponse.getDefaultInstance();
  private volatile String problem;
  private volatile long forgiven;
  private CompletableFuture<?> greeting = CompletableFuture.completedFuture(0);

  Member(String address, Function<String, Peer> dialer) {
    this.address = address;
    this.dialer = dialer;
    this.peer = dialer.apply(address);
    this.problem = peer.name() + " has not answered yet";
  }

  Peer peer() {
    return peer;
  }

  /** Returns its last answer, which outlasts the node. */
  GreetResponse report() {
    return report;
  }

  String nodeId() {
    return report.getNodeId();
  }

  boolean isUp() {
    return problem.isEmpty();
  }

  String problem() {
    return problem;
  }

  /** Tells whether it is up, and no call has failed since its last greeting began. */
  boolean isTrusted() {
    return isUp() && failures.get() == forgiven;
  }

  void distrust() {
    failures.incrementAndGet();
  }

  /** Runs a greeting in the background, unless one is under way. */
  synchronized CompletableFuture<?> unlessBusy(Runnable greet) {
    if (greeting.isDone()) {
      greeting = CompletableFuture.runAsync(greet, task -> Calls.startVital(Context.ROOT, task));
    }
    return greeting;
  }

  /** With {@code hangUp}, ends all calls to a node that has hung, so that they can go elsewhere. */
  void greet(GreetRequest request, boolean hangUp) {
    long before = failures.get();
    try {
      Duration patience =
          request.hasShardMap() && isUp() && report.getVersion() == 0 ? JOINING : GREETING;
      report =
          peer.call(
              channel ->
                  CatalogServiceGrpc.newBlockingV2Stub(channel)
                      .withDeadlineAfter(patience)
                      .greet(request));
      forgiven = before;
      problem = "";
    } catch (StatusRuntimeException e) {
      Status.Code code = e.getStatus().getCode();
      String said = Errors.describe(e.getStatus());
      problem =
          code == Status.Code.UNAVAILABLE
              ? said
              : code == Status.Code.DEADLINE_EXCEEDED
                  ? peer.name() + " does not answer in time"
                  : peer.name() + " does not answer as one: " + said;
      if (code == Status.Code.DEADLINE_EXCEEDED && hangUp) {
        Peer hung = peer;
        peer = dialer.apply(address);
        hung.channel().shutdownNow();
      }
    }
  }

  void close() {
    peer.channel().shutdown();
  }
}
