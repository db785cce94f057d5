package akin.extractor.media;

import static akin.common.Errors.invalid;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** Reads one file whose format is known. {@link Media} has the contracts. */
interface Decoder {
  String format();

  default Media.Kind kind() {
    return Media.Kind.PICTURE;
  }

  default Still still() throws IOException {
    throw invalid("it is not a picture; its format is %s", format());
  }

  /** Returns nothing for a picture that does not move. */
  default List<Frame> frames() throws IOException {
    return List.of();
  }

  default void listen(Consumer<float[]> listener) throws IOException {}

  /** Returns the length of a sound or a video. */
  default OptionalDouble seconds() throws IOException {
    return OptionalDouble.empty();
  }
}
