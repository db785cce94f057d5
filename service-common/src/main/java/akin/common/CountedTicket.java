package akin.common;

import static java.util.Objects.requireNonNull;

import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.Status;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One call's place, the memory that it holds, and how long its client has been silent. */
final class CountedTicket extends Ticket {
  /**
   * So much of each message is covered by the limits on calls, so large ones shut out no others.
   */
  private static final long FREE_BYTES = 16 << 10;

  /** Between requests, a client may be silent for this many times the stall time. */
  private static final int LEISURE = 60;

  private final Gate gate;
  private final Quota.Share requests;
  private final Quota.Share response;

  /** The stream, and the call's code while that runs. */
  private final AtomicInteger holders = new AtomicInteger(1);

  private final AtomicInteger silentSeconds = new AtomicInteger();
  private volatile Context.@Nullable CancellableContext stream;
  private volatile @Nullable SharedCall<?, ?> call;
  private volatile @Nullable Quota lane;
  private volatile @Nullable Runnable wake;
  private volatile boolean atLeisure;
  private volatile boolean amidRequest;

  // Of the request that is arriving. It counts with the larger of the two.
  private long wireBytes;
  private long plainBytes;

  CountedTicket(Gate gate) {
    this.gate = gate;
    this.requests = gate.quotas.requests.share(FREE_BYTES);
    this.response = newAnswer();
  }

  Context enter(Context parent) {
    Context.CancellableContext own = parent.withValue(KEY, this).withCancellation();
    stream = own;
    return own;
  }

  /** Takes on a call for which a place in a lane has been taken. */
  void admit(SharedCall<?, ?> call, Quota lane) {
    this.call = call;
    this.lane = lane;
  }

  void arriving(long wire, long plain) {
    long before = Math.max(wireBytes, plainBytes);
    Status verdict = requests.tryAdd(Math.max(wireBytes + wire, plainBytes + plain) - before);
    if (verdict.isOk() && !isEnded()) {
      wireBytes += wire;
      plainBytes += plain;
      amidRequest = true;
      silentSeconds.set(0);
    } else {
      end(verdict);
      // At once, or the other requests that are arriving would be refused as well.
      requests.close();
    }
  }

  /** Runs each second. Ends the call if its client has stalled. */
  void watch() {
    long allowed = stall().toSeconds() * (atLeisure && !amidRequest ? LEISURE : 1);
    if (holders.get() > 1 && wake == null) {
      silentSeconds.set(0);
    } else if (silentSeconds.incrementAndGet() > allowed) {
      silentSeconds.set(0);
      if (isEnded()) {
        // The status is stuck behind unread responses. gRPC resets a stream that times out.
        requireNonNull(stream).cancel(new TimeoutException());
      } else {
        end(
            Status.DEADLINE_EXCEEDED.withDescription(
                "the client has neither sent nor read for %d seconds".formatted(allowed)));
      }
    }
  }

  private void end(Status status) {
    SharedCall<?, ?> admitted = call;
    if (admitted != null) {
      admitted.close(status, new Metadata());
    }
    Runnable waiter = wake;
    if (waiter != null) {
      waiter.run();
    }
  }

  void leave() {
    if (holders.decrementAndGet() == 0) {
      gate.forget(this);
      requests.close();
      response.close();
      Quota taken = lane;
      lane = null;
      if (taken != null) {
        taken.give(1);
      }
    }
  }

  @Override
  Quota.Share newAnswer() {
    return gate.quotas.answers.share(FREE_BYTES);
  }

  @Override
  void start() {
    holders.incrementAndGet();
  }

  @Override
  void stop() {
    silentSeconds.set(0);
    leave();
  }

  @Override
  long takeArrived() {
    long bytes = Math.max(wireBytes, plainBytes);
    wireBytes = 0;
    plainBytes = 0;
    amidRequest = false;
    return bytes;
  }

  @Override
  void release(long bytes) {
    requests.add(-bytes);
  }

  @Override
  boolean mayReadAhead() {
    return gate.quotas.requests.used() <= gate.quotas.requests.limit() / 8;
  }

  @Override
  void sending(long bytes) {
    response.resize(bytes);
  }

  @Override
  void waiting(Runnable wake, boolean atLeisure) {
    this.atLeisure = atLeisure;
    this.wake = wake;
  }

  @Override
  void working() {
    wake = null;
    atLeisure = false;
    silentSeconds.set(0);
  }

  @Override
  boolean isEnded() {
    SharedCall<?, ?> admitted = call;
    return admitted != null && admitted.isEnded();
  }

  @Override
  Duration stall() {
    return gate.stall;
  }
}
