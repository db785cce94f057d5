package akin.extractor.media;

import static akin.common.Errors.invalid;

import java.awt.Dimension;
import java.io.IOException;
import java.util.Optional;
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

  default Exif exif() {
    return Exif.NONE;
  }

  /** Adds the frames of what moves. */
  default void frames(Frames frames) throws IOException {}

  default void listen(Consumer<float[]> listener) throws IOException {}

  /** Returns the length of a sound or a video. */
  default OptionalDouble seconds() {
    return OptionalDouble.empty();
  }

  /** Returns the upright size of a video's frames. */
  default Optional<Dimension> frameSize() {
    return Optional.empty();
  }
}
