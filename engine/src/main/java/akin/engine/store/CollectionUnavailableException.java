package akin.engine.store;

/** A store was asked for a collection that is not open in it. */
public final class CollectionUnavailableException extends Exception {
  private final CollectionState state;

  CollectionUnavailableException(CollectionState state, String message) {
    super(message, null, false, false);
    this.state = state;
  }

  public CollectionState state() {
    return state;
  }
}
