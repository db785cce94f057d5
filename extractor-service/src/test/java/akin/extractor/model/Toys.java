package akin.extractor.model;

import com.google.common.io.MoreFiles;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes models of one operator, whose results can be worked out by hand. */
final class Toys {
  /** The vectors of an unknown word and of "a", "b" and "c". */
  static final float[] TABLE = {1, 1, 3, 0, 0, 4, -1, 2};

  private static final int FLOAT = 1;
  private static final int INT64 = 7;

  private Toys() {}

  /** Writes a sentence encoder that looks each word up in a table of four rows. */
  static Path sentences(Path folder, float... table) throws IOException {
    return sentences(folder, "Gather", table.length / 4, message(9, bytes(table)));
  }

  /** As above, with the table in another file. */
  static Path sentences(Path folder, String table) throws IOException {
    return sentences(folder, "Gather", 2, message(13, message(1, "location", 2, table), 14, 1));
  }

  static Path withOperator(Path folder, String operator) throws IOException {
    return sentences(folder, operator, 2, message(9, bytes(TABLE)));
  }

  private static Path sentences(Path folder, String operator, int dimension, ByteString values)
      throws IOException {
    write(folder, "config.json", "{'model_type': 'bert', 'max_position_embeddings': 16}");
    write(
        folder,
        "tokenizer.json",
        """
        {'version': '1.0', 'added_tokens': [], 'pre_tokenizer': {'type': 'WhitespaceSplit'},
         'model': {'type': 'WordLevel', 'unk_token': '?', 'vocab': {'?': 0, 'a': 1, 'b': 2, 'c': 3}}}
        """);
    return network(
        folder,
        message(
            1, message(1, "table", 1, "input_ids", 2, "last_hidden_state", 4, operator),
            5, message(1, 4, 1, dimension, 2, FLOAT, 8, "table").concat(values),
            11, value("input_ids", INT64)));
  }

  /** Writes an image encoder whose three dimensions are the means of its input's planes. */
  static Path pictures(Path folder, String preprocessor) throws IOException {
    write(folder, "config.json", "{'model_type': 'resnet'}");
    write(folder, "preprocessor_config.json", preprocessor);
    return network(
        folder,
        message(
            1, message(1, "pixel_values", 2, "last_hidden_state", 4, "Identity"),
            11, value("pixel_values", FLOAT)));
  }

  /** Writes JSON whose quotes are given as apostrophes. */
  static void write(Path folder, String file, String json) throws IOException {
    MoreFiles.createParentDirectories(folder.resolve(file));
    Files.writeString(folder.resolve(file), json.replace('\'', '"'));
  }

  static ByteString bytes(float... values) {
    ByteBuffer buffer = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    buffer.asFloatBuffer().put(values);
    return ByteString.copyFrom(buffer);
  }

  private static Path network(Path folder, ByteString graph) throws IOException {
    ByteString whole = graph.concat(message(2, "toy", 12, value("last_hidden_state", FLOAT)));
    Files.write(
        Files.createDirectories(folder.resolve("onnx")).resolve("model.onnx"),
        message(1, 8, 7, whole, 8, message(2, 17)).toByteArray());
    return folder;
  }

  private static ByteString value(String name, int type) {
    return message(1, name, 2, message(1, message(1, type)));
  }

  /** Encodes a message of onnx.proto from its fields' numbers and values in turn. */
  private static ByteString message(Object... fields) {
    UnknownFieldSet.Builder message = UnknownFieldSet.newBuilder();
    for (int i = 0; i < fields.length; i += 2) {
      Field.Builder field = Field.newBuilder();
      switch (fields[i + 1]) {
        case Integer number -> field.addVarint(number);
        case String text -> field.addLengthDelimited(ByteString.copyFromUtf8(text));
        case Object bytes -> field.addLengthDelimited((ByteString) bytes);
      }
      message.mergeField((Integer) fields[i], field.build());
    }
    return message.build().toByteString();
  }
}
