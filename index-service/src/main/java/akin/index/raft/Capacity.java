package akin.index.raft;

/** What a node's disk and memory can take. */
public interface Capacity {
  /** Tells whether it would accept new items as a leader. */
  boolean isRoomy();

  /** Tells whether it can take entries from a leader. If not, it falls behind. */
  boolean canFollow();
}
