package akin.extractor.model;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import akin.common.Errors;
import com.google.common.math.Stats;
import com.google.common.primitives.Floats;
import io.grpc.Context;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One ONNX file, of which one output is wanted. It runs one picture or text at a time, so a result
 * never depends on what else is being computed.
 */
final class Network {
  /** Makes the input of a name. */
  interface Inputs {
    OnnxTensor make(String name) throws OrtException;
  }

  private final Sessions sessions;
  private final ModelFiles.Version file;
  private final String output;

  /** Takes the names of the outputs that would do, best first. */
  Network(Sessions sessions, ModelFiles.Version file, String... outputs) {
    this.sessions = sessions;
    this.file = file;
    Set<String> offered = sessions.use(file, OrtSession::getOutputNames);
    this.output =
        Stream.of(outputs)
            .filter(offered::contains)
            .findFirst()
            .orElseThrow(
                () ->
                    new BadModel(
                        "its %s has none of the outputs %s; export it with scripts/export-model",
                        file.path().getFileName(), String.join(", ", outputs)));
  }

  String output() {
    return output;
  }

  static OnnxTensor tensor(long[] row) throws OrtException {
    return OnnxTensor.createTensor(Natives.ONNX, LongBuffer.wrap(row), new long[] {1, row.length});
  }

  static OnnxTensor tensor(float[] values, long... shape) throws OrtException {
    return OnnxTensor.createTensor(Natives.ONNX, FloatBuffer.wrap(values), shape);
  }

  static BadModel unknownInput(String name) {
    return new BadModel("it is no encoder, since it asks for the input %s", Errors.quote(name));
  }

  /** Returns the output as one vector. If it has one for each token, they are pooled. */
  float[] run(Inputs inputs, Pooling pooling) {
    Errors.throwIfCancelled(Context.current());
    return sessions.use(
        file,
        session -> {
          Map<String, OnnxTensor> given = new HashMap<>();
          try {
            for (String name : session.getInputNames()) {
              given.put(name, inputs.make(name));
            }
            try (OrtSession.Result result = session.run(given, Set.of(output))) {
              return pooled(result.get(0), pooling);
            }
          } finally {
            given.values().forEach(OnnxTensor::close);
          }
        });
  }

  private float[] pooled(OnnxValue value, Pooling pooling) throws OrtException {
    return switch (value.getValue()) {
      case float[][] vectors when vectors.length == 1 -> vectors[0];
      case float[][][] tokens when tokens.length == 1 && tokens[0].length > 0 ->
          pooling.of(tokens[0]);
      case float[][][][] maps when maps.length == 1 -> means(maps[0]);
      default -> throw new BadModel("the model's output %s is not an embedding", output);
    };
  }

  /** A convolutional network ends in a map for each dimension. */
  private static float[] means(float[][][] maps) {
    float[] means = new float[maps.length];
    for (int i = 0; i < maps.length; i++) {
      means[i] = (float) Stats.meanOf(Floats.asList(Floats.concat(maps[i])));
    }
    return means;
  }
}
