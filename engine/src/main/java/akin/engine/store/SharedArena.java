package akin.engine.store;

import static com.google.common.base.Preconditions.checkState;

import java.lang.foreign.Arena;
import java.util.concurrent.atomic.AtomicInteger;

/** Memory that is freed when its last user lets go of it. Its creator is the first. */
final class SharedArena {
  private final Arena arena = Arena.ofShared();
  private final AtomicInteger users = new AtomicInteger(1);

  Arena get() {
    return arena;
  }

  /** Adds a user, on behalf of one that has not let go yet. */
  void retain() {
    checkState(users.getAndIncrement() > 0);
  }

  void release() {
    if (users.decrementAndGet() == 0) {
      arena.close();
    }
  }
}
