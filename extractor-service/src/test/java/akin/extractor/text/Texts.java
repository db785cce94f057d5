package akin.extractor.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import akin.extractor.media.Content;
import akin.extractor.media.Media;
import com.google.protobuf.ByteString;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes documents for tests. */
public final class Texts {
  private Texts() {}

  /** Returns a paragraph of 500 to 700 characters, whose words no other seed gives. */
  public static String paragraph(long seed) {
    Random random = new Random(seed);
    return Stream.generate(() -> new String(random.ints(7, 'a', 'z' + 1).toArray(), 0, 7))
        .limit(random.nextInt(63, 87))
        .collect(joining(" ", "", "."));
  }

  public static String book(int paragraphs) {
    return Stream.iterate(0, i -> i + 1)
        .limit(paragraphs)
        .map(Texts::paragraph)
        .collect(joining("\n\n"));
  }

  public static <R> R with(String text, Function<Media, R> work) {
    return with(text.getBytes(UTF_8), work);
  }

  public static <R> R with(byte[] file, Function<Media, R> work) {
    try (Content content = Content.of(ByteString.copyFrom(file))) {
      return work.apply(new Media(content));
    }
  }
}
