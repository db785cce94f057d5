package akin.index.raft;

import akin.engine.file.DamagedFileException;
import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Cuts a torn last write off Ratis's open log files. Ratis itself either refuses to start on one,
 * or drops everything after any bad entry. Here a tail is cut only if no whole entry follows it:
 * damage further in would take acknowledged writes with it, so that stops the node instead.
 */
final class LogTail {
  private static final Logger LOG = LoggerFactory.getLogger(LogTail.class);

  /** A file is this header, then entries (varint length, message, CRC-32C of both), then zeros. */
  private static final int HEADER_BYTES = "RaftLog1".length();

  /** Every entry's message starts with its term. */
  private static final int TERM_TAG = 8;

  private LogTail() {}

  static void repairAll(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder, 3)) {
      for (Path file :
          files
              .filter(path -> path.getFileName().toString().startsWith("log_inprogress_"))
              .toList()) {
        repair(file);
      }
    }
  }

  private static void repair(Path file) throws IOException {
    byte[] log = Files.readAllBytes(file);
    int end = HEADER_BYTES;
    for (int length; (length = entryLength(log, end)) > 0; ) {
      end += length;
    }
    if (IntStream.range(end, log.length).allMatch(i -> log[i] == 0)) {
      return;
    }
    if (IntStream.range(end, log.length).anyMatch(start -> entryLength(log, start) > 0)) {
      throw new DamagedFileException(
          file,
          "the entry at byte " + end + " is corrupt, and later ones hold acknowledged writes");
    }
    LOG.warn("{} ends in a torn write at byte {}; cutting it off", file, end);
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.truncate(end).force(true);
    }
  }

  /** Returns the length of the whole entry that starts at a byte, or 0 if none does. */
  private static int entryLength(byte[] log, int start) {
    if (start >= log.length || log[start] == 0) {
      return 0;
    }
    try {
      CodedInputStream in = CodedInputStream.newInstance(log, start, log.length - start);
      long length = Integer.toUnsignedLong(in.readRawVarint32()) + in.getTotalBytesRead();
      if (start + length + 4 > log.length || in.readRawByte() != TERM_TAG) {
        return 0;
      }
      CRC32C crc = new CRC32C();
      crc.update(log, start, (int) length);
      return (int) crc.getValue() == ByteBuffer.wrap(log).getInt(start + (int) length)
          ? (int) length + 4
          : 0;
    } catch (IOException notAnEntry) {
      return 0;
    }
  }
}
