package akin.common;

import com.google.errorprone.annotations.FormatMethod;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;

/**
 * Refusals that pass with the load, unlike those for a full disk or an outsize request. They are
 * told by their last words, which survive each hop and each prefix that is put before them.
 */
public final class Overload {
  private static final String ADVICE = "; try again later";

  /** gRPC's own retry policies wait for as long as this trailer says. */
  private static final Metadata.Key<String> PUSHBACK =
      Metadata.Key.of("grpc-retry-pushback-ms", Metadata.ASCII_STRING_MARSHALLER);

  private Overload() {}

  @FormatMethod
  public static StatusRuntimeException refusal(String format, Object... arguments) {
    return status(format.formatted(arguments)).asRuntimeException();
  }

  static Status status(String reason) {
    return Status.RESOURCE_EXHAUSTED.withDescription(reason + ADVICE);
  }

  /** Tells whether the same call may succeed once there is less to do. */
  public static boolean isShed(Status status) {
    return status.getCode() == Status.Code.RESOURCE_EXHAUSTED
        && Errors.describe(status).endsWith(ADVICE);
  }

  /** Lets clients in any language tell such a refusal without reading its message. */
  static Metadata marked(Status status, Metadata trailers) {
    if (isShed(status)) {
      trailers.put(PUSHBACK, "200");
    }
    return trailers;
  }
}
