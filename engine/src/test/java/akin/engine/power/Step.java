package akin.engine.power;

import java.io.IOException;
import java.nio.file.Path;

/** One call that changes a disk. */
public record Step(Kind kind, Path path) {
  /** The calls that the layer lets through. */
  public enum Kind {
    CREATE,
    WRITE,
    SYNC,
    RENAME,
    LINK,
    DELETE
  }

  /** Is told of each step before it is taken, on the thread that takes it. */
  public interface Watcher {
    /** Tells whether to take the step; only a sync can be left out. May throw to fail it. */
    boolean before(Step step) throws IOException;
  }
}
