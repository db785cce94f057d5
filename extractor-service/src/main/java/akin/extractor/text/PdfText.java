package akin.extractor.text;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.extractor.media.Content;
import akin.v1.Locator;
import io.grpc.Context;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.io.RandomAccessRead;
import org.apache.pdfbox.io.RandomAccessReadBufferedFile;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.font.FontMappers;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;

/** Takes the passages out of one PDF, a page at a time. */
final class PdfText extends PDFTextStripper {
  /** PDFBox holds some hundred bytes for each character of a page. */
  private static final int PAGE_CHARACTERS = 200_000;

  /** Forms that draw other forms let a small file take for ever. */
  private static final int OPERATORS = 50_000_000;

  private static final Pattern BROKEN_WORD = Pattern.compile("(?<=\\p{Ll})[-\u00ad]\n(?=\\p{Ll})");

  static {
    FontMappers.set(new OneFont());
  }

  private final StringWriter page = new StringWriter();
  private final List<Passage> passages = new ArrayList<>();
  private long characters;
  private long beforePage;
  private int operators;

  static List<Passage> read(Content content) {
    PdfText text = new PdfText();
    text.setLineSeparator("\n");
    text.setParagraphEnd("\n");
    try (RandomAccessRead file = new RandomAccessReadBufferedFile(content.file());
        PDDocument document = new BoundedPdfParser(file).parse()) {
      text.writeText(document, text.page);
    } catch (InvalidPasswordException e) {
      throw invalid("the PDF is encrypted; save a copy that opens without a password");
    } catch (StatusRuntimeException e) {
      throw e;
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw invalid("the PDF is damaged: %s", Errors.shorten(e.toString(), 200));
    } catch (OutOfMemoryError e) {
      throw invalid("the PDF is too large for the extractor's memory; raise its -Xmx");
    }
    if (text.passages.isEmpty()) {
      throw invalid("the PDF has no text; if it is a scan, put it through OCR first");
    }
    return text.passages;
  }

  @Override
  protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
    Errors.throwIfCancelled(Context.current());
    if (++operators > OPERATORS) {
      throw invalid(
          "the PDF is over the limit of %d million drawing steps; split it", OPERATORS / 1_000_000);
    }
    super.processOperator(operator, operands);
  }

  @Override
  protected void processTextPosition(TextPosition glyph) {
    characters += Math.max(1, glyph.getUnicode().length());
    Document.checkLength(characters);
    if (characters - beforePage > PAGE_CHARACTERS) {
      throw invalid(
          "page %d of the PDF is over the limit of %d characters",
          getCurrentPageNo(), PAGE_CHARACTERS);
    }
    super.processTextPosition(glyph);
  }

  @Override
  protected void startPage(PDPage next) {
    Errors.throwIfCancelled(Context.current());
    beforePage = characters;
  }

  @Override
  protected void endPage(PDPage finished) {
    Locator place = Locator.newBuilder().setPage(getCurrentPageNo()).build();
    String text = BROKEN_WORD.matcher(Prose.clean(page.toString())).replaceAll("");
    passages.addAll(Prose.cut(text, _ -> place));
    page.getBuffer().setLength(0);
  }
}
