package akin.engine.store;

/** What a store knows of a collection. */
public enum CollectionState {
  /** Never defined here, so it has no items here. */
  UNKNOWN,
  OPEN,
  DROPPED,

  /** A segment failed its checks. Nothing of the collection is served, and its files are kept. */
  DAMAGED
}
