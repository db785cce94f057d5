package akin.engine.store;

/** A way to search one feature of one segment. All give the same answer. Files hold the names. */
public enum SearchPlan {
  SCAN,
  TREE,
  FILTER
}
