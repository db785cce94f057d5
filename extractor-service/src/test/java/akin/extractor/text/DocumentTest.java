package akin.extractor.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentTest {
  private static final String CLEAN =
      "The café’s owner said “the crème brûlée is ready” — and it costs €5.\nIt was true.\n\n"
          .repeat(40);

  private static List<Passage> passages(String text) {
    return Texts.with(text, Document::of).passages();
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, true, NFC",
    "UTF-8, false, NFD",
    "UTF-16LE, true, NFC",
    "UTF-16BE, true, NFD",
    "windows-1252, false, NFC"
  })
  void theEncodingChangesNothing(Charset charset, boolean marked, Normalizer.Form form) {
    String text = (marked ? "\ufeff" : "") + Normalizer.normalize(CLEAN, form);
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      assertThat(Texts.with(text.replace("\n", lineEnd).getBytes(charset), Document::of).passages())
          .hasSizeGreaterThan(3)
          .isEqualTo(passages(CLEAN));
    }
  }

  @Test
  void oneAccentIsEnoughForUtf8() {
    String text = "The owner of the shop at the end of the road is in the garden of the café.";
    assertThat(passages(text)).extracting(Passage::text).containsExactly(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"word ", "A sentence. ", "北京是首都。", "😀", "a😀", "line\n\n\n  "})
  void passagesCoverTheTextAndKnowTheirOffsets(String piece) {
    String text = "\n " + piece.repeat(1500);
    List<Passage> passages = passages(text);
    assertThat(passages.stream().map(Passage::text).collect(joining()).replaceAll("\\s", ""))
        .isEqualTo(text.replaceAll("\\s", ""));
    for (Passage passage : passages) {
      assertThat(text.substring(text.offsetByCodePoints(0, (int) passage.start().getOffset())))
          .startsWith(passage.text());
      assertThat(passage.text()).hasSizeBetween(280, 800).doesNotContainPattern("\\p{Cs}");
    }
  }

  @Test
  void passagesEndWithParagraphs() {
    assertThat(passages(Texts.book(3)))
        .extracting(Passage::text)
        .containsExactly(Texts.paragraph(0), Texts.paragraph(1), Texts.paragraph(2));
  }

  @Test
  void aPileOfAccentsIsCut() {
    assertThat(passages("x" + "\u0301\u0323".repeat(200_000)))
        .singleElement()
        .satisfies(passage -> assertThat(passage.text()).hasSizeLessThan(40));
  }

  @Test
  void refusesWhatItCannotCover() {
    assertThatThrownBy(() -> passages("a".repeat(Document.CHARACTERS + 1)))
        .hasMessageContainingAll("INVALID_ARGUMENT", "8 million characters");
    assertThatThrownBy(() -> passages(" \n\n ")).hasMessageContaining("blank");
  }
}
