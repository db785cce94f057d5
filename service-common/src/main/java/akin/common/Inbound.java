package akin.common;

import io.grpc.Context;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** The requests of a call. Only one is read ahead, so a fast client waits for a slow server. */
public final class Inbound<Q> implements StreamObserver<Q> {
  private final ServerCallStreamObserver<?> call;

  /** An empty value marks the end. */
  private final BlockingQueue<Optional<Q>> queue = new LinkedBlockingQueue<>();

  private volatile boolean broken;

  Inbound(ServerCallStreamObserver<?> call) {
    this.call = call;
    call.disableAutoRequest();
    call.request(1);
    // A call with a cancel handler does not report its cancellation through onError.
    Context.current().addListener(_ -> breakOff(), Runnable::run);
  }

  /** Waits for the next request. Returns null once the client has closed its side. */
  public @Nullable Q next() throws InterruptedException {
    Optional<Q> request = queue.take();
    if (broken) {
      throw Status.CANCELLED.asRuntimeException();
    }
    call.request(1);
    return request.orElse(null);
  }

  @Override
  public void onNext(Q request) {
    queue.add(Optional.of(request));
  }

  @Override
  public void onError(Throwable failure) {
    breakOff();
  }

  @Override
  public void onCompleted() {
    queue.add(Optional.empty());
  }

  private void breakOff() {
    broken = true;
    queue.add(Optional.empty());
  }
}
