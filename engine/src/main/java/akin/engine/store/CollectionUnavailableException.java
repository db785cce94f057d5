package akin.engine.store;

/** A store was asked for a collection that it cannot serve. */
public final class CollectionUnavailableException extends Exception {
  /** Why not. */
  public enum Reason {
    /** It was never defined here, so it has no items here. */
    UNKNOWN,
    DROPPED,

    /** A segment failed its checks. Nothing of the collection is served, and its files are kept. */
    DAMAGED,
    CLOSED
  }

  private final Reason reason;

  CollectionUnavailableException(Reason reason, String message) {
    super(message, null, false, false);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
