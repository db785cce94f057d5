package akin.common;

import io.grpc.Context;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The requests of a call. At most one is read ahead, so a fast client waits for a slow server. Each
 * counts against the server's memory until the next is asked for.
 */
public final class Inbound<Q> implements StreamObserver<Q> {
  /** One without a request marks the end. */
  private record Arrival<Q>(@Nullable Q request, long bytes) {}

  private final ServerCallStreamObserver<?> call;
  private final Ticket ticket = Ticket.KEY.get();
  private final BlockingQueue<Arrival<Q>> queue = new LinkedBlockingQueue<>();
  private volatile boolean broken;
  private boolean asked = true;
  private long heldBytes;

  Inbound(ServerCallStreamObserver<?> call) {
    this.call = call;
    call.disableAutoRequest();
    call.request(1);
    // A call with a cancel handler does not report its cancellation through onError.
    Context.current().addListener(_ -> breakOff(), Runnable::run);
  }

  /** Waits for the next request. Returns null once the client has closed its side. */
  public @Nullable Q next() throws InterruptedException {
    ask(false);
    return accept(queue.take());
  }

  /**
   * As {@link #next}, where the client may pause for long.
   *
   * @param onIdle lets go of what is costly to hold, once the stall time has passed
   */
  public @Nullable Q nextAtLeisure(Runnable onIdle) throws InterruptedException {
    ask(true);
    Arrival<Q> arrival = queue.poll(ticket.stall().toSeconds(), TimeUnit.SECONDS);
    if (arrival == null) {
      ticket.sending(0);
      onIdle.run();
      arrival = queue.take();
    }
    return accept(arrival);
  }

  /** Lets the latest request count until the call ends, for code that holds on to it. */
  public void keep() {
    heldBytes = 0;
  }

  private void ask(boolean atLeisure) {
    ticket.release(heldBytes);
    ticket.waiting(this::breakOff, atLeisure);
    if (ticket.isEnded()) {
      breakOff();
    } else if (!asked) {
      call.request(1);
    }
  }

  private @Nullable Q accept(Arrival<Q> arrival) {
    ticket.working();
    if (broken) {
      throw Status.CANCELLED.asRuntimeException();
    }
    heldBytes = arrival.bytes();
    asked = ticket.mayReadAhead();
    if (asked) {
      call.request(1);
    }
    return arrival.request();
  }

  @Override
  public void onNext(Q request) {
    queue.add(new Arrival<>(request, ticket.takeArrived()));
  }

  @Override
  public void onError(Throwable failure) {
    breakOff();
  }

  @Override
  public void onCompleted() {
    queue.add(new Arrival<>(null, 0));
  }

  private void breakOff() {
    broken = true;
    onCompleted();
  }
}
