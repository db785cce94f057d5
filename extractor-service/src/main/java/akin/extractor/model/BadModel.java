package akin.extractor.model;

import akin.common.Errors;
import com.google.errorprone.annotations.FormatMethod;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * Says why a model cannot be used. Once a collection has the model, that is no fault of a request,
 * and must not pass for a bad file.
 */
final class BadModel extends StatusRuntimeException {
  @FormatMethod
  BadModel(String format, @Nullable Object... arguments) {
    super(Status.FAILED_PRECONDITION.withDescription(format.formatted(arguments)));
  }

  static BadModel notExported(String name) {
    return new BadModel(
        "it has no ONNX files; make them on the extractor's machine with: scripts/export-model %s",
        name);
  }

  StatusRuntimeException of(String name, Status status) {
    return Errors.of(
        status, "model %s cannot be used: %s", Errors.quote(name), Errors.describe(getStatus()));
  }
}
