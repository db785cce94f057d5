package akin.extractor.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.junit.jupiter.api.Test;

class PdfTextTest {
  /** Makes a page of each list of drawing operators. /F is a font that is not embedded. */
  private static PDDocument pdf(String... pages) throws IOException {
    COSDictionary font = new COSDictionary();
    font.setItem(COSName.TYPE, COSName.FONT);
    font.setItem(COSName.SUBTYPE, COSName.TYPE1);
    font.setName(COSName.BASE_FONT, "Helvetica");
    COSDictionary fonts = new COSDictionary();
    fonts.setItem("F", font);
    PDDocument document = new PDDocument();
    for (String operators : pages) {
      PDStream stream = new PDStream(document);
      try (OutputStream out = stream.createOutputStream(COSName.FLATE_DECODE)) {
        out.write(operators.getBytes(US_ASCII));
      }
      PDPage page = new PDPage();
      page.setResources(new PDResources());
      page.getResources().getCOSObject().setItem(COSName.FONT, fonts);
      page.setContents(stream);
      document.addPage(page);
    }
    return document;
  }

  private static String lines(String... lines) {
    return "BT /F 12 Tf 14 TL 50 700 Td (" + String.join(") Tj T* (", lines) + ") Tj ET";
  }

  private static byte[] bytes(PDDocument document) throws IOException {
    try (document) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      document.save(out);
      return out.toByteArray();
    }
  }

  private static byte[] encrypted(PDDocument document, String password) throws IOException {
    document.protect(new StandardProtectionPolicy("owner", password, new AccessPermission()));
    return bytes(document);
  }

  private static List<Passage> read(byte[] file) {
    return Texts.with(file, Document::of).passages();
  }

  private static void assertRefused(byte[] file, String reason) {
    assertThatThrownBy(() -> read(file)).hasMessageContainingAll("INVALID_ARGUMENT", reason);
  }

  @Test
  void passagesKnowTheirPages() throws IOException {
    assertThat(read(bytes(pdf(lines("The first page."), "", lines("A light-", "house.")))))
        .extracting(passage -> passage.start().getPage(), Passage::text)
        .containsExactly(tuple(1, "The first page."), tuple(3, "A lighthouse."));
  }

  @Test
  void onlyAPasswordToOpenItIsAnObstacle() throws IOException {
    assertThat(read(encrypted(pdf(lines("Open.")), "")))
        .extracting(Passage::text)
        .containsExactly("Open.");
    assertRefused(encrypted(pdf(lines("Shut.")), "secret"), "encrypted");
  }

  @Test
  void saysWhyThereIsNoText() throws IOException {
    assertRefused(bytes(pdf("10 10 100 100 re f")), "OCR");
    byte[] whole = bytes(pdf(lines("Cut.")));
    assertRefused(Arrays.copyOf(whole, whole.length - 30), "ends too soon");
    assertRefused("%PDF-1.7\nNothing.\n%%EOF".getBytes(US_ASCII), "damaged");
    assertRefused(bytes(pdf("[".repeat(200_000))), "PDF");
  }

  @Test
  void aSmallFileCannotFillTheMemory() throws IOException {
    assertRefused(encrypted(pdf(" ".repeat(65 << 20)), ""), "limit of 64 MiB");
    assertRefused(bytes(pdf(lines("ab".repeat(100_001)))), "page 1 of the PDF is over the limit");
  }
}
