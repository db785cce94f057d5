package akin.index.raft;

import akin.engine.store.LogPosition;
import akin.engine.store.Store;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The state behind one Ratis group. The group's log is its only write-ahead log. */
public interface Replica extends AutoCloseable {
  /** Applies a committed command and returns the reply. A bad command is a reply, not a failure. */
  byte[] apply(ByteBuffer command, LogPosition position);

  /** Returns the last entry that was applied. */
  LogPosition reached();

  /** Returns the latest state on disk. The log before it is no longer needed. */
  Store.Checkpoint checkpoint() throws IOException;

  @Override
  void close();
}
