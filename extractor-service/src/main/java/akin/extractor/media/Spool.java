package akin.extractor.media;

import akin.common.Errors;
import akin.common.Overload;
import io.grpc.Status;
import java.util.concurrent.atomic.AtomicLong;

/** One file's part of the temporary disk. All together leave a quarter of it to others. */
final class Spool implements AutoCloseable {
  private static final AtomicLong ALL = new AtomicLong();

  private long held;

  /** Throws unless the file may grow to a size, on a disk with so many bytes free. */
  void grow(long size, long free) {
    long more = size - held;
    long all = ALL.addAndGet(more);
    long room = (free + all - more) / 4 * 3;
    held = size;
    if (more > 0 && size > room) {
      throw Errors.of(
          Status.RESOURCE_EXHAUSTED,
          "the extractor's temporary disk is full: it has %d MiB for media; free some space",
          room >> 20);
    }
    if (more > 0 && all > room) {
      throw Overload.refusal(
          "the %d MiB for the extractor's temporary files are in use", room >> 20);
    }
  }

  @Override
  public void close() {
    ALL.addAndGet(-held);
    held = 0;
  }
}
