package akin.common;

import io.grpc.Context;
import java.time.Duration;

/**
 * What a running call tells the {@link Gate} that let it in. The methods do nothing for work that
 * came through no gate.
 */
public class Ticket {
  private static final Quota BOUNDLESS = Quota.ofPlaces(Long.MAX_VALUE, "bytes");

  static final Context.Key<Ticket> KEY = Context.keyWithDefault("ticket", new Ticket());

  /** Of a call that holds the cluster together. */
  static final Ticket VITAL = new Ticket();

  Ticket() {}

  /** Returns an empty share of the memory for the current call's answer. */
  public static Quota.Share memoryForAnswer() {
    return KEY.get().newAnswer();
  }

  Quota.Share newAnswer() {
    return BOUNDLESS.share(Long.MAX_VALUE);
  }

  /** The call's code starts. Its place stays taken until that stops, even if the client leaves. */
  void start() {}

  void stop() {}

  /** Returns the bytes of the request that has just arrived. */
  long takeArrived() {
    return 0;
  }

  /** A request of so many bytes is no longer needed. */
  void release(long bytes) {}

  boolean mayReadAhead() {
    return true;
  }

  /**
   * A response of this size may wait for the client, in place of the last. Throws if it may not.
   */
  void sending(long bytes) {}

  /**
   * The code is about to wait for its client.
   *
   * @param wake runs if the call is ended meanwhile
   * @param atLeisure whether the client may take long to begin its next request
   */
  void waiting(Runnable wake, boolean atLeisure) {}

  void working() {}

  boolean isEnded() {
    return false;
  }

  /** How long a client may keep a snapshot waiting. */
  Duration stall() {
    return Gate.USUAL_STALL;
  }
}
