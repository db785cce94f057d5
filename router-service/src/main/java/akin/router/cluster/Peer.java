package akin.router.cluster;

import akin.common.Errors;
import com.google.common.base.Throwables;
import io.grpc.Channel;
import io.grpc.ConnectivityState;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusException;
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
      if (status.getCode() == Status.Code.UNAVAILABLE) {
        Throwable cause = status.getCause();
        throw Errors.of(
            status,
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
