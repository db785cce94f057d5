package akin.common;

import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import java.util.concurrent.Semaphore;

/** The responses of a call. Sending waits for a slow client, so that nothing piles up in memory. */
public final class Outbound<R> {
  private final ServerCallStreamObserver<R> call;
  private final Semaphore changes = new Semaphore(0);
  private boolean used;

  Outbound(ServerCallStreamObserver<R> call) {
    this.call = call;
    call.setOnReadyHandler(changes::release);
    call.setOnCancelHandler(changes::release);
  }

  public void send(R response) throws InterruptedException {
    while (!call.isReady() && !call.isCancelled()) {
      changes.acquire();
      changes.drainPermits();
    }
    if (call.isCancelled()) {
      throw Status.CANCELLED.asRuntimeException();
    }
    call.onNext(response);
    used = true;
  }

  /** Tells whether any response has been sent. */
  public boolean isUsed() {
    return used;
  }
}
