package akin.extractor.text;

import static akin.common.Errors.invalid;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObject;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.filter.FilterFactory;
import org.apache.pdfbox.io.RandomAccessRead;
import org.apache.pdfbox.pdfparser.PDFParser;
import org.jspecify.annotations.Nullable;

/**
 * PDFBox unpacks a stream into memory, however large it turns out. This parser first unpacks each
 * on trial, up to a limit.
 */
final class BoundedPdfParser extends PDFParser {
  private static final int STREAM_BYTES = 64 << 20;

  /** Some programs pad a file after its end marker. */
  private static final int TAIL_BYTES = 8192;

  BoundedPdfParser(RandomAccessRead file) throws IOException {
    super(file);
    // PDFBox would make do with the pages that are there, and say nothing of the others.
    byte[] tail = new byte[(int) Math.min(TAIL_BYTES, file.length())];
    file.seek(file.length() - tail.length);
    file.readFully(tail);
    file.seek(0);
    if (!new String(tail, ISO_8859_1).contains("%%EOF")) {
      throw invalid("the PDF is damaged: it ends too soon");
    }
  }

  /** Only here has a stream been decrypted. */
  @Override
  public @Nullable COSBase dereferenceCOSObject(COSObject reference) throws IOException {
    COSBase object = super.dereferenceCOSObject(reference);
    if (object instanceof COSStream stream) {
      check(stream);
    }
    return object;
  }

  /** Nothing refers to the tables of objects, and they are never encrypted. */
  @Override
  protected COSStream parseCOSStream(COSDictionary dictionary) throws IOException {
    COSStream stream = super.parseCOSStream(dictionary);
    if (dictionary.containsKey(COSName.W)) {
      check(stream);
    }
    return stream;
  }

  private static void check(COSStream stream) {
    if (COSName.IMAGE.equals(stream.getCOSName(COSName.SUBTYPE))) {
      // Pictures hold no text, so nothing needs to unpack them.
      stream.removeItem(COSName.FILTER);
      return;
    }
    List<COSName> filters =
        switch (stream.getFilters()) {
          case COSName name -> List.of(name);
          case COSArray names ->
              names.toList().stream()
                  .filter(COSName.class::isInstance)
                  .map(COSName.class::cast)
                  .toList();
          case null, default -> List.of();
        };
    try (InputStream raw = stream.createRawInputStream()) {
      InputStream packed = raw;
      for (int i = 0; i < filters.size(); i++) {
        Trial unpacked = new Trial();
        FilterFactory.INSTANCE.getFilter(filters.get(i)).decode(packed, unpacked, stream, i);
        packed = unpacked.read();
      }
    } catch (IOException _) {
      // PDFBox will stop at the same place, and knows whether the text can do without the stream.
    }
  }

  private static final class Trial extends ByteArrayOutputStream {
    @Override
    public synchronized void write(int value) {
      reserve(1);
      super.write(value);
    }

    @Override
    public synchronized void write(byte[] bytes, int start, int length) {
      reserve(length);
      super.write(bytes, start, length);
    }

    private void reserve(int length) {
      if (length > STREAM_BYTES - count) {
        throw invalid(
            "a page or font of the PDF unpacks to over the limit of %d MiB", STREAM_BYTES >> 20);
      }
    }

    InputStream read() {
      return new ByteArrayInputStream(buf, 0, count);
    }
  }
}
