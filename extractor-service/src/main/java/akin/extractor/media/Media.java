package akin.extractor.media;

import akin.v1.AttributeValue;
import com.google.protobuf.ByteString;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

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

  public Media(Content content) {
    this.content = content;
  }

  /** Decodes the picture of a cue. */
  public static Picture pictureOf(ByteString bytes) {
    try (Content content = Content.of(bytes)) {
      return new Media(content).picture();
    }
  }

  public Content content() {
    return content;
  }

  public Kind kind() {
    return Kind.PICTURE;
  }

  /** Returns the format's name in lower case, such as "jpeg", "pdf" or "text". */
  public String format() {
    throw new UnsupportedOperationException();
  }

  /** Returns a picture, or the first frame of an animation. */
  public Picture picture() {
    return derived.get(Picture.class, Picture.class, () -> Pictures.decode(content));
  }

  /**
   * Returns frames that are spread evenly over a whole video or animation: two a second, but at
   * least 8 if it has so many and at most 512, with no side above 256. A still picture is its own
   * only frame, and other kinds have none.
   */
  public List<Frame> frames() {
    return List.of(new Frame(0, picture()));
  }

  /** Plays a sound, or that of a video, to a listener: in blocks, in mono, from -1 to 1. */
  public void listen(Consumer<float[]> listener) {
    throw new UnsupportedOperationException();
  }

  /** Returns what the file says of itself, such as its format and size in pixels. */
  public Map<String, AttributeValue> attributes() {
    return Map.of();
  }

  /** Returns a small JPEG of a picture or a video, or else nothing. */
  public ByteString thumbnail() {
    return ByteString.EMPTY;
  }

  /** Returns an analysis that several descriptors need, which is made only once. */
  public <T> T derive(Class<T> type, Function<Media, T> analysis) {
    return derived.get(type, type, () -> analysis.apply(this));
  }
}
