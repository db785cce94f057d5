package akin.extractor.media;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.ByteStreams;
import com.google.protobuf.ByteString;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** WebP's container, which is RIFF: chunks with a type and a length, padded to even lengths. */
final class WebpFile {
  private static final int HEADER_BYTES = 12;
  private static final int CHUNK_HEADER_BYTES = 8;
  private static final byte HAS_ALPHA = 0x10;

  private WebpFile() {}

  interface Visitor {
    /** Reads as much of a chunk as it needs. */
    void visit(String type, InputStream chunk) throws IOException;
  }

  static void walk(Content content, Visitor visitor) throws IOException {
    try (InputStream in = new BufferedInputStream(content.open())) {
      in.skipNBytes(4);
      long left = number(in, 4) + CHUNK_HEADER_BYTES;
      // Decoders make up what is missing, but the header has the true length.
      if (left > content.size()) {
        throw new EOFException();
      }
      in.skipNBytes(4);
      for (left -= HEADER_BYTES; left > CHUNK_HEADER_BYTES; ) {
        String type = new String(in.readNBytes(4), ISO_8859_1);
        long length = number(in, 4);
        InputStream chunk = ByteStreams.limit(in, length + length % 2);
        visitor.visit(type, chunk);
        ByteStreams.exhaust(chunk);
        left -= CHUNK_HEADER_BYTES + length + length % 2;
      }
    }
  }

  /** Reads an unsigned number of so many bytes. */
  static long number(InputStream in, int bytes) throws IOException {
    ByteBuffer number = ByteBuffer.allocate(Long.BYTES).order(LITTLE_ENDIAN);
    ByteStreams.readFully(in, number.array(), 0, bytes);
    return number.getLong();
  }

  /** Makes a file of its own from the chunks of a frame. */
  static ByteString wrap(ByteString chunks, int width, int height) {
    ByteBuffer header = ByteBuffer.allocate(30).order(LITTLE_ENDIAN);
    header.put("RIFF".getBytes(ISO_8859_1));
    header.putInt(header.capacity() - CHUNK_HEADER_BYTES + chunks.size());
    header.put("WEBPVP8X".getBytes(ISO_8859_1)).putInt(10).putInt(HAS_ALPHA);
    header.putInt((width - 1) | (height - 1) << 24).putShort((short) ((height - 1) >> 8));
    return ByteString.copyFrom(header.flip()).concat(chunks);
  }
}
