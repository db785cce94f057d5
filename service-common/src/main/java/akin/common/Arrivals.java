package akin.common;

import io.grpc.Context;
import io.grpc.ServerStreamTracer;
import io.grpc.Status;

/**
 * Tells a call's ticket of request bytes as they come off the network, so that a request is refused
 * before it is whole. Runs on the connection's thread.
 */
final class Arrivals extends ServerStreamTracer {
  private final CountedTicket ticket;

  Arrivals(CountedTicket ticket) {
    this.ticket = ticket;
  }

  @Override
  public Context filterContext(Context context) {
    return ticket.enter(context);
  }

  @Override
  public void inboundWireSize(long bytes) {
    ticket.arriving(bytes, 0);
  }

  @Override
  public void inboundUncompressedSize(long bytes) {
    ticket.arriving(0, bytes);
  }

  @Override
  public void streamClosed(Status status) {
    ticket.leave();
  }
}
