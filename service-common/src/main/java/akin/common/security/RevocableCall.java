package akin.common.security;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.Status;
import java.util.function.Supplier;

/**
 * A stream of requests that is judged anew at each, so that holding it open does not outlast a
 * revoked key. Only the method's own thread may close the call. So its context is cancelled, and
 * the status with which it then ends is replaced.
 */
final class RevocableCall<Q, R> extends SimpleForwardingServerCall<Q, R> {
  private final Supplier<Status> judge;
  private volatile Status verdict = Status.OK;

  RevocableCall(ServerCall<Q, R> call, Supplier<Status> judge) {
    super(call);
    this.judge = judge;
  }

  Listener<Q> start(ServerCallHandler<Q, R> next, Metadata headers) {
    // Otherwise it ends with its parent, the context of the call.
    Context.CancellableContext context = Context.current().withCancellation();
    return new SimpleForwardingServerCallListener<>(
        Contexts.interceptCall(context, this, headers, next)) {
      @Override
      public void onMessage(Q request) {
        if (verdict.isOk()) {
          verdict = judge.get();
        }
        if (verdict.isOk()) {
          super.onMessage(request);
        } else {
          context.close();
        }
      }
    };
  }

  @Override
  public void close(Status status, Metadata trailers) {
    super.close(verdict.isOk() ? status : verdict, trailers);
  }
}
