package akin.cli.backup;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * The layout of a backup file. Numbers are big-endian.
 *
 * <pre>
 * header  magic (8 bytes), version (4), a random id (8)
 * frames  length (4), checksum (4), an akin.v1.BackupPiece; the last is the total
 * </pre>
 *
 * A frame's CRC-32C also covers the id and its own offset, so that one which has moved, or is from
 * another backup, does not pass.
 */
final class BackupFormat {
  static final long MAGIC = ByteBuffer.wrap("AKINBACK".getBytes(US_ASCII)).getLong();
  static final int VERSION = 1;
  static final int HEADER_BYTES = 20;
  static final int FRAME_BYTES = 8;

  /** A piece has been a gRPC message, which has at most this size. */
  static final int MAX_PIECE_BYTES = 4 << 20;

  private BackupFormat() {}

  static int checksum(long id, long offset, byte[] piece) {
    CRC32C crc = new CRC32C();
    crc.update(ByteBuffer.allocate(2 * Long.BYTES).putLong(id).putLong(offset).array());
    crc.update(piece);
    return (int) crc.getValue();
  }
}
