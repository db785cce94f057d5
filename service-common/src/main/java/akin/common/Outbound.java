package akin.common;

import com.google.protobuf.MessageLite;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import java.util.concurrent.Semaphore;

/** The responses of a call. Sending waits for a slow client, so that nothing piles up in memory. */
public final class Outbound<R> {
  private final ServerCallStreamObserver<R> call;
  private final Semaphore changes = new Semaphore(0);
  private final Ticket ticket = Ticket.KEY.get();
  private boolean used;

  Outbound(ServerCallStreamObserver<R> call) {
    this.call = call;
    call.setOnReadyHandler(changes::release);
    call.setOnCancelHandler(changes::release);
  }

  public void send(R response) throws InterruptedException {
    if (!call.isReady()) {
      ticket.waiting(changes::release, false);
      while (!call.isReady() && !isOver()) {
        changes.acquire();
        changes.drainPermits();
      }
      ticket.working();
    }
    if (isOver()) {
      throw Status.CANCELLED.asRuntimeException();
    }
    ticket.sending(((MessageLite) response).getSerializedSize());
    call.onNext(response);
    used = true;
  }

  private boolean isOver() {
    return call.isCancelled() || ticket.isEnded();
  }

  /** Tells whether any response has been sent. */
  public boolean isUsed() {
    return used;
  }
}
