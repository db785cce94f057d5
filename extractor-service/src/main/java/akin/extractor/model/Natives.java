package akin.extractor.model;

import static com.google.common.base.Preconditions.checkState;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * The only way into the two native libraries, which are loaded with the first model. Left alone,
 * each would report to its maker.
 */
final class Natives {
  static final OrtEnvironment ONNX;

  static {
    System.setProperty("ai.djl.offline", "true");
    System.setProperty("OPT_OUT_TRACKING", "true");
    // On a machine with a GPU, DJL would otherwise download another build of its library.
    System.setProperty("RUST_FLAVOR", "cpu");
    // The call below comes too late for what the runtime sends as it starts.
    setVariable("ORT_DISABLE_TELEMETRY", "1");
    // Its errors reach us as exceptions.
    ONNX = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
    try {
      ONNX.setTelemetry(false);
    } catch (OrtException e) {
      throw new IllegalStateException(e);
    }
  }

  private Natives() {}

  /** Returns a tokenizer that cuts a text into windows of at most so many tokens. */
  static HuggingFaceTokenizer tokenizer(Path file, int window) throws IOException {
    String length = Integer.toString(window);
    try (InputStream in = Files.newInputStream(file)) {
      return HuggingFaceTokenizer.newInstance(
          in,
          Map.of(
              "padding", "false",
              "truncation", "true",
              "stride", "0",
              "withOverflowingTokens", "true",
              "modelMaxLength", length,
              "maxLength", length));
    }
  }

  @SuppressWarnings("restricted") // Java has no other way to set a variable for native code.
  private static void setVariable(String name, String value) {
    Linker linker = Linker.nativeLinker();
    MethodHandle setenv =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow("setenv"),
            FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT));
    try (Arena arena = Arena.ofConfined()) {
      checkState(
          (int) setenv.invokeExact(arena.allocateFrom(name), arena.allocateFrom(value), 1) == 0);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }
}
