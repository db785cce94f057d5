package akin.extractor.media;

import static akin.common.Errors.invalid;

import akin.v1.AttributeValue;
import com.google.common.base.Ascii;
import com.google.protobuf.ByteString;
import io.grpc.StatusRuntimeException;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One file, decoded as far as descriptors ask, for one thread. Any method fails with
 * INVALID_ARGUMENT if the file is damaged or over a limit.
 */
public final class Media {
  /** The samples in a second of sound. */
  public static final int SAMPLE_RATE = 16_000;

  /** What a file holds. An animation is a picture, and a PDF a document. */
  public enum Kind {
    PICTURE,
    SOUND,
    VIDEO,
    DOCUMENT
  }

  private final Content content;
  private final Derived derived = new Derived();
  private @Nullable Decoder decoder;
  private @Nullable Still still;
  private @Nullable List<Frame> frames;

  public Media(Content content) {
    this.content = content;
  }

  /** Decodes the picture of a cue. */
  public static Picture pictureOf(ByteString bytes) {
    try (Content content = Content.of(bytes)) {
      return new Media(content).picture();
    }
  }

  /** Returns the kinds that a file may turn out to be, once a few megabytes of it have come. */
  public Set<Kind> possibleKinds() {
    return decode(() -> Formats.kindsOf(content));
  }

  public Content content() {
    return content;
  }

  public Kind kind() {
    return decoder().kind();
  }

  /** Returns the format's name in lower case, such as "jpeg", "pdf" or "text". */
  public String format() {
    return decoder().format();
  }

  /** Returns a picture, or the first frame of an animation. */
  public Picture picture() {
    return still().picture();
  }

  /**
   * Returns frames that are spread evenly over a whole video or animation: two a second, but at
   * least 8 if it has so many and at most 512, with no side above 256. A long video gives only key
   * frames if it has 256 that are well spread. A still picture is its own only frame, and other
   * kinds have none. The list lasts until the content is closed.
   */
  public List<Frame> frames() {
    if (frames == null) {
      List<Frame> moving = decode(this::moving);
      frames =
          moving.size() < 2 && kind() == Kind.PICTURE
              ? List.of(new Frame(0, picture().within(Timeline.SIDE)))
              : moving;
    }
    return frames;
  }

  /** Plays a sound, or that of a video, to a listener: in blocks, in mono, from -1 to 1. */
  public void listen(Consumer<float[]> listener) {
    try {
      decoder().listen(listener);
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  /** Returns what the file says of itself, such as its format and size in pixels. */
  public Map<String, AttributeValue> attributes() {
    return Facts.of(
        decoder(), kind() == Kind.PICTURE ? Optional.of(still().size()) : decoder().frameSize());
  }

  /** Returns a small JPEG of a picture or a video, or else nothing. */
  public ByteString thumbnail() {
    return switch (kind()) {
      case PICTURE -> decode(() -> Thumbnails.jpeg(picture()));
      case VIDEO -> decode(() -> Thumbnails.jpeg(Thumbnails.poster(frames())));
      case SOUND, DOCUMENT -> ByteString.EMPTY;
    };
  }

  /** Returns an analysis that several descriptors need, which is made only once. */
  public <T> T derive(Class<T> type, Function<Media, T> analysis) {
    return derived.get(type, type, () -> analysis.apply(this));
  }

  private Decoder decoder() {
    decoder = decoder != null ? decoder : decode(() -> Formats.decoderOf(content));
    return decoder;
  }

  private Still still() {
    still = still != null ? still : decode(decoder()::still);
    return still;
  }

  private List<Frame> moving() throws IOException {
    Frames moving = new Frames(content);
    decoder().frames(moving);
    return moving;
  }

  private <T> T decode(Callable<T> work) {
    try {
      return work.call();
    } catch (StatusRuntimeException e) {
      throw e;
    } catch (Exception e) {
      // Decoders meet broken files with every kind of exception.
      throw damaged(e);
    } catch (OutOfMemoryError e) {
      // Some allocate whatever a header asks for.
      throw tooLarge();
    }
  }

  public static StatusRuntimeException tooLarge() {
    return invalid("it is too large for the extractor's memory; raise its -Xmx");
  }

  private StatusRuntimeException damaged(Exception cause) {
    return invalid(
        "the %s is damaged (%s)",
        decoder == null ? "file" : Ascii.toLowerCase(kind().name()),
        cause instanceof EOFException || cause.getMessage() == null
            ? "it ends too soon"
            : cause.getMessage());
  }
}
