package akin.engine.store;

/**
 * A way to search one feature of one segment. All give an exact query the same answer. Files hold
 * the names.
 */
public enum SearchPlan {
  SCAN,
  TREE,
  FILTER,

  /** For queries with a target recall. The planner never picks it. */
  LSH
}
