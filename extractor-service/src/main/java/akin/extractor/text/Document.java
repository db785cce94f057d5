package akin.extractor.text;

import static akin.common.Errors.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;

import akin.extractor.descriptor.Spread;
import akin.extractor.media.Content;
import akin.extractor.media.Media;
import akin.v1.Locator;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.List;
import org.mozilla.universalchardet.ReaderFactory;

/** The passages of a text or PDF file. */
public record Document(List<Passage> passages) {
  /** The longest novels have 3 to 7 million characters. */
  static final int CHARACTERS = 8_000_000;

  private static final int TEXT_BYTES = 32_000_000;

  /** Each part of an example costs as much as a query. */
  private static final int EXAMPLE_PARTS = 32;

  /** Reads a file once for all descriptors. Other kinds of media have no passages. */
  public static Document of(Media media) {
    return media.derive(Document.class, Document::read);
  }

  private static Document read(Media media) {
    if (media.kind() != Media.Kind.DOCUMENT) {
      return new Document(List.of());
    }
    return new Document(
        media.format().equals("pdf") ? PdfText.read(media.content()) : readText(media.content()));
  }

  private static List<Passage> readText(Content content) {
    if (content.size() > TEXT_BYTES) {
      throw invalid("the text is over the limit of %d MB; split it", TEXT_BYTES / 1_000_000);
    }
    try (InputStream in = content.open();
        Reader reader = ReaderFactory.createBufferedReader(in.readAllBytes(), UTF_8)) {
      String text = Prose.clean(reader.readAllAsString());
      checkLength(text.codePointCount(0, text.length()));
      if (text.isBlank()) {
        throw invalid("the text is blank");
      }
      return Prose.cut(text, offset -> Locator.newBuilder().setOffset(offset).build());
    } catch (IOException | IllegalArgumentException e) {
      throw invalid("the text cannot be decoded (%s); save it as UTF-8", e.getMessage());
    }
  }

  static void checkLength(long characters) {
    if (characters > CHARACTERS) {
      throw invalid(
          "the document is over the limit of %d million characters; split it",
          CHARACTERS / 1_000_000);
    }
  }

  /** Returns all passages, in at most so many runs of neighbours. Each is to become one part. */
  public List<List<Passage>> runs(int most) {
    return Spread.runs(passages, most);
  }

  /** Returns those of the runs that stand for the document as a query's example. */
  public List<List<Passage>> exampleRuns(int most) {
    return Spread.sample(runs(most), EXAMPLE_PARTS);
  }
}
