package akin.cli.output;

import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error, if that is a terminal, and the lines that go above it. */
public final class Progress implements AutoCloseable {
  /** Set by the launcher, since Java can tell only whether standard output is a terminal. */
  private static final boolean TERMINAL = Boolean.getBoolean("akin.terminal");

  private static final String CLEAR_LINE = "\r\033[K";
  private static final int WIDTH = 79;

  private final PrintWriter err;
  private final @Nullable ProgressBar bar;

  /** Takes a total of -1 if it is not known. */
  public Progress(PrintWriter err, String task, long total) {
    this.err = err;
    this.bar =
        !TERMINAL || total == 0 || total == 1
            ? null
            : new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(total)
                .setUpdateIntervalMillis(100)
                .setConsumer(
                    new DelegatingProgressBarConsumer(
                        line -> err.append('\r').append(line).flush(), WIDTH))
                .build();
  }

  public void advance(long steps) {
    if (bar != null) {
      bar.stepBy(steps);
    }
  }

  public void note(String line) {
    err.println((bar == null ? "" : CLEAR_LINE) + Text.printable(line));
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      err.append(CLEAR_LINE).flush();
    }
  }
}
