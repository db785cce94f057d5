package akin.common;

import io.grpc.Status;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** So many places or bytes, which are given at once or not at all. */
public final class Quota {
  private final long limit;
  private final Status full;
  private final Status tooLarge;
  private final AtomicLong used = new AtomicLong();

  private Quota(long limit, String full, String tooLarge) {
    this.limit = limit;
    this.full = Overload.status(full);
    this.tooLarge = Status.RESOURCE_EXHAUSTED.withDescription(tooLarge);
  }

  /** Takes what is counted, such as "calls in progress". */
  public static Quota ofPlaces(long limit, String what) {
    String full = "the limit of %d %s is reached".formatted(limit, what);
    return new Quota(limit, full, full);
  }

  /** Takes what the bytes are for, and what to do if one call needs more than all of them. */
  public static Quota ofBytes(long limit, String what, String remedy) {
    String room = "the %d MiB for %s".formatted(limit >> 20, what);
    return new Quota(
        limit,
        room + " are in use",
        "this call alone needs more than %s; %s".formatted(room, remedy));
  }

  long limit() {
    return limit;
  }

  long used() {
    return used.get();
  }

  /** The answer when there is no room. */
  Status full() {
    return full;
  }

  boolean tryTake(long amount) {
    return used.getAndUpdate(now -> now + amount <= limit ? now + amount : now) + amount <= limit;
  }

  void give(long amount) {
    used.addAndGet(-amount);
  }

  /** Runs work in one place, or refuses it. */
  public <R> R inPlace(Supplier<R> work) {
    if (!tryTake(1)) {
      throw full.asRuntimeException();
    }
    try {
      return work.get();
    } finally {
      give(1);
    }
  }

  /** Starts an empty share, of which the first {@code free} units will not count. */
  public Share share(long free) {
    return new Share(free);
  }

  /** What one holder has of the quota. */
  public final class Share implements AutoCloseable {
    private final long free;
    private long size;

    private Share(long free) {
      this.free = free;
    }

    /** Grows, or with a negative amount shrinks. Returns OK, or else why it cannot. */
    public synchronized Status tryAdd(long amount) {
      long wanted = Math.max(0, size + amount);
      long more = Math.max(free, wanted) - Math.max(free, size);
      if (more > 0 && !tryTake(more)) {
        return wanted - free > limit ? tooLarge : full;
      }
      if (more < 0) {
        give(-more);
      }
      size = wanted;
      return Status.OK;
    }

    /** As {@link #tryAdd}, but throws the refusal. */
    public void add(long amount) {
      Status verdict = tryAdd(amount);
      if (!verdict.isOk()) {
        throw verdict.asRuntimeException();
      }
    }

    /** Grows or shrinks to a size, or throws the refusal. */
    public synchronized void resize(long wanted) {
      add(wanted - size);
    }

    /** Gives everything back. The share may grow again. */
    @Override
    public void close() {
      resize(0);
    }
  }
}
