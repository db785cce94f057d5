package akin.index.raft;

import akin.engine.store.LogPosition;
import akin.engine.store.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The state behind one Ratis group. The group's log is its only write-ahead log. */
public interface Replica extends AutoCloseable {
  /** Applies a committed command and returns the reply. A bad command is a reply, not a failure. */
  byte[] apply(ByteBuffer command, LogPosition position);

  /** Notes an entry that is Ratis's own. */
  void pass(LogPosition position);

  /** Puts the files of the latest checkpoint in an empty folder. */
  void export(Path target) throws IOException;

  /** Checks every byte of an exported replica, and returns its position. */
  LogPosition verify(Path copy) throws IOException;

  /** Becomes an exported replica, durably. No entry is applied meanwhile. */
  void replaceBy(Path copy) throws IOException;

  /** Checks its own files again, and notes and returns any damage. */
  List<String> scrub() throws IOException;

  Optional<String> damage();

  /** Returns the last entry that was applied. */
  LogPosition reached();

  /** Returns the latest state on disk. The log before it is no longer needed. */
  Store.Checkpoint checkpoint() throws IOException;

  @Override
  void close();
}
