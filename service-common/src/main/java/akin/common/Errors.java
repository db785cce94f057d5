package akin.common;

import com.google.errorprone.annotations.FormatMethod;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Maps failures to gRPC statuses. */
public final class Errors {
  private static final Logger LOG = LoggerFactory.getLogger(Errors.class);
  private static final int QUOTED_LENGTH = 200;

  /** A character can take 9 bytes in a trailer, and clients reset a stream over 8 KiB of those. */
  private static final int DESCRIPTION_LENGTH = 800;

  private Errors() {}

  @FormatMethod
  public static StatusRuntimeException of(
      Status status, String format, @Nullable Object... arguments) {
    return status.withDescription(format.formatted(arguments)).asRuntimeException();
  }

  @FormatMethod
  public static StatusRuntimeException invalid(String format, @Nullable Object... arguments) {
    return of(Status.INVALID_ARGUMENT, format, arguments);
  }

  /** Runs work whose IllegalArgumentException can only be the caller's fault. */
  public static <R> R blamingInput(Supplier<R> work) {
    try {
      return work.get();
    } catch (IllegalArgumentException e) {
      throw invalid("%s", e.getMessage());
    }
  }

  /** Quotes a user's text, shortened if it is long. */
  public static String quote(String text) {
    return '"' + shorten(text, QUOTED_LENGTH) + '"';
  }

  /** Cuts out the middle, since the end of a message tends to say what to do. */
  public static String shorten(String text, int length) {
    return text.length() <= length
        ? text
        : text.substring(0, length / 2) + "..." + text.substring(text.length() - length / 2);
  }

  /** Returns the description of a status, or its code if it has none. */
  public static String describe(Status status) {
    return Objects.requireNonNullElse(status.getDescription(), status.getCode().name());
  }

  /** Throws if a call was cancelled or is past its deadline. */
  public static void throwIfCancelled(Context call) {
    if (call.isCancelled()) {
      throw cancellation(call);
    }
  }

  /** Returns the failure of a call that was cancelled or is past its deadline. */
  public static StatusRuntimeException cancellation(Context call) {
    return Contexts.statusFromCancelled(call).asRuntimeException();
  }

  static Status toStatus(Throwable failure) {
    Status status = Status.fromThrowable(failure);
    if (status.getCode() != Status.Code.UNKNOWN) {
      return status.withDescription(shorten(describe(status), DESCRIPTION_LENGTH));
    }
    LOG.error("A call failed unexpectedly", failure);
    return Status.INTERNAL.withDescription("the server failed unexpectedly; its log has the cause");
  }
}
