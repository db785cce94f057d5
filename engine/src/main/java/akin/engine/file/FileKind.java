package akin.engine.file;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;

/** What a file holds, and the version of its layout that this release reads and writes. */
public enum FileKind {
  SEGMENT("AKINSEGM", 3),
  MANIFEST("AKINMANI", 3),
  CATALOG("AKINCATL", 2),
  NODE("AKINNODE", 2);

  /** The file's first eight bytes. */
  final long magic;

  final int version;

  FileKind(String magic, int version) {
    this.magic = ByteBuffer.wrap(magic.getBytes(US_ASCII)).order(LITTLE_ENDIAN).getLong();
    this.version = version;
  }
}
