package akin.router.cluster;

import akin.common.Errors;
import com.google.common.base.Throwables;
import io.grpc.Channel;
import io.grpc.ConnectivityState;
import io.grpc.Context;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Another service, and what to call it in errors. */
public record Peer(String name, ManagedChannel channel) {
  private static final Duration RECONNECT_WAIT = Duration.ofMillis(250);

  /** A call to the peer. */
  public interface Call<R> {
    R on(Channel channel) throws StatusException, InterruptedException;
  }

  public <R> R call(Call<R> call) {
    try {
      reconnectIfDown();
      return call.on(channel);
    } catch (StatusException e) {
      Status status = e.getStatus();
      // A peer that stops or dies may also reset its calls, or break off a frame.
      boolean cut =
          (status.getCode() == Status.Code.CANCELLED
                  && !Context.current().isCancelled()
                  && !Thread.currentThread().isInterrupted())
              || ((status.getCode() == Status.Code.INTERNAL
                      || status.getCode() == Status.Code.UNKNOWN)
                  && status.getCause() instanceof IOException);
      if (status.getCode() == Status.Code.UNAVAILABLE || cut) {
        Throwable cause = status.getCause();
        throw Errors.of(
            Status.UNAVAILABLE.withCause(cause),
            "%s is unavailable: %s",
            name,
            cause == null ? Errors.describe(status) : Throwables.getRootCause(cause).getMessage());
      }
      throw status.asRuntimeException();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Status.CANCELLED.withCause(e).asRuntimeException();
    }
  }

  /**
   * Left to itself, gRPC would go on failing calls for up to two minutes after the peer is back.
   */
  private void reconnectIfDown() throws InterruptedException {
    if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
      CountDownLatch changed = new CountDownLatch(1);
      channel.notifyWhenStateChanged(ConnectivityState.TRANSIENT_FAILURE, changed::countDown);
      channel.resetConnectBackoff();
      changed.await(RECONNECT_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    }
  }
}
