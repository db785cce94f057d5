package akin.router.cluster;

import akin.common.Limits;
import akin.common.Neighbors;
import akin.engine.search.Cutoff;
import akin.engine.search.Neighbor;
import akin.internal.v1.Pull;
import akin.internal.v1.QueryRecord;
import akin.internal.v1.RankRequest;
import akin.internal.v1.RankResponse;
import akin.internal.v1.Run;
import akin.internal.v1.Scope;
import akin.internal.v1.ShardServiceGrpc;
import io.grpc.Status;
import io.grpc.stub.BlockingClientCall;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The router's side of the next-NN stream to one node. For one thread at a time. */
final class NodeStream implements AutoCloseable {
  /** Thrown by a cursor whose stream has been given up for another. */
  static final class Abandoned extends RuntimeException {}

  final Node node;
  private final BlockingClientCall<RankRequest, RankResponse> call;
  private final RankRequest.Builder unsent;
  private final Queue<CompletableFuture<Run>> unanswered = new ArrayDeque<>();
  private boolean abandoned;

  /** Opens the stream in the current call's context, and so with its deadline and cancellation. */
  NodeStream(Node node, Scope scope) {
    this.node = node;
    this.call =
        node.call(
            channel ->
                ShardServiceGrpc.newBlockingV2Stub(channel)
                    .withMaxInboundMessageSize(Limits.RUN_BYTES)
                    .rank());
    this.unsent = RankRequest.newBuilder().setScope(scope);
  }

  /** Returns the pull that begins a search. */
  static Pull.Builder first(
      QueryRecord query, @Nullable Neighbor after, Cutoff cutoff, int credit) {
    Pull.Builder pull =
        Pull.newBuilder().setQuery(query).setCutoff(Neighbors.toKey(cutoff)).setCredit(credit);
    return after == null ? pull : pull.setAfter(Neighbors.toKey(after));
  }

  /** Queues a pull until the next {@link #flush}, and returns a handle for {@link #await}. */
  CompletableFuture<Run> pull(Pull pull) {
    CompletableFuture<Run> run = new CompletableFuture<>();
    unsent.addPulls(pull);
    unanswered.add(run);
    return run;
  }

  void flush() {
    if (abandoned) {
      throw new Abandoned();
    }
    if (unsent.getPullsCount() > 0) {
      // If the stream has ended, the next read tells why.
      node.call(_ -> call.write(unsent.build()));
      unsent.clear();
    }
  }

  Run await(CompletableFuture<Run> run) {
    while (!run.isDone()) {
      node.call(
          _ -> {
            RankResponse response = call.read();
            if (response == null) {
              throw Status.UNAVAILABLE.withDescription("it ended a stream early").asException();
            }
            response.getRunsList().forEach(next -> unanswered.remove().complete(next));
            return response;
          });
    }
    return run.join();
  }

  void abandon() {
    abandoned = true;
    call.cancel("the search has moved to other replicas", null);
  }

  @Override
  public void close() {
    if (unanswered.isEmpty() && !abandoned) {
      call.halfClose();
    } else {
      call.cancel("the search has ended", null);
    }
  }
}
