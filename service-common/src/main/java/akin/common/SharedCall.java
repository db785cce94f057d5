package akin.common;

import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.Status;

/** A call that any thread may end. What its own code sends after that is dropped. */
final class SharedCall<Q, R> extends SimpleForwardingServerCall<Q, R> {
  private volatile boolean ended;

  SharedCall(ServerCall<Q, R> call) {
    super(call);
  }

  @Override
  public synchronized void sendHeaders(Metadata headers) {
    if (!ended) {
      super.sendHeaders(headers);
    }
  }

  @Override
  public synchronized void sendMessage(R message) {
    if (!ended) {
      super.sendMessage(message);
    }
  }

  @Override
  public synchronized void close(Status status, Metadata trailers) {
    if (!ended) {
      ended = true;
      super.close(status, Overload.marked(status, trailers));
    }
  }

  boolean isEnded() {
    return ended;
  }
}
