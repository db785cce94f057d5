package akin.engine.power;

import java.nio.file.Path;
import java.util.function.LongConsumer;

/** Work on a folder that takes it through rising versions, such as a store's checkpoints. */
public interface Scenario {
  /** Does the work in an empty folder, and reports each version once it is promised to last. */
  void run(Path root, LongConsumer promise) throws Exception;

  /** Is called before each step of the work, to do what another thread might. */
  default void meanwhile() {}

  /** Starts again on what is left, checks all of it, and returns its version; -1 for none. */
  long recover(Path root) throws Exception;
}
