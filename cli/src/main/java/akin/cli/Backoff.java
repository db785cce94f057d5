package akin.cli;

import akin.common.Overload;
import com.google.common.util.concurrent.Uninterruptibles;
import io.grpc.StatusException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Waits ever longer for a server that sheds load. For one thread. */
public final class Backoff {
  private static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final long FIRST_MILLIS = 100;
  private static final long LONGEST_MILLIS = 5000;

  /** A call that is safe to repeat. */
  public interface Call<R> {
    R run() throws StatusException;
  }

  private long waitedMillis;

  /** Repeats a call for as long as {@link #bear} allows. */
  public static <R> R retrying(Call<R> call) throws StatusException {
    for (Backoff backoff = new Backoff(); ; ) {
      try {
        return call.run();
      } catch (StatusException e) {
        backoff.bear(e);
      }
    }
  }

  /** Returns when it is time to try again. Throws a failure that waiting does not cure. */
  public void bear(StatusException failure) throws StatusException {
    if (!Overload.isShed(failure.getStatus()) || waitedMillis > PATIENCE.toMillis()) {
      throw failure;
    }
    // At random, so that those who were refused together do not come back together.
    long most = Math.clamp(waitedMillis, FIRST_MILLIS, LONGEST_MILLIS);
    long millis = ThreadLocalRandom.current().nextLong(most / 2, most);
    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(millis));
    waitedMillis += millis;
  }

  /** Starts over, after some of the work got through. */
  void reset() {
    waitedMillis = 0;
  }
}
