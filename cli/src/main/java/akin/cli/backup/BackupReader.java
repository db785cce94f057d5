package akin.cli.backup;

import akin.engine.file.DamagedFileException;
import akin.v1.BackupPiece;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Reads the pieces of a backup, and verifies each. */
public final class BackupReader implements AutoCloseable {
  /** The number of items in each collection of a whole backup, and the id that its file has. */
  public record Contents(long id, SequencedMap<String, Long> counts) {}

  private final Path file;
  private final DataInputStream in;
  private final SequencedMap<String, Long> counts = new LinkedHashMap<>();
  private long id;
  private long offset;
  private boolean ended;

  public BackupReader(Path file) throws IOException {
    this.file = file;
    this.in = new DataInputStream(Files.newInputStream(file));
  }

  /** Checks every byte of a backup. */
  public static Contents verify(Path file) throws IOException {
    try (BackupReader reader = new BackupReader(file)) {
      while (reader.next() != null) {}
      return reader.contents();
    }
  }

  /** Returns what has been read so far. */
  public Contents contents() {
    return new Contents(id, counts);
  }

  /** Returns null after the total, which comes only if the backup is whole. */
  public @Nullable BackupPiece next() throws IOException {
    try {
      if (offset == 0) {
        readHeader();
      }
      return ended ? null : account(readFrame());
    } catch (EOFException e) {
      throw new IOException(file + " is cut short: it ends before its last piece", e);
    }
  }

  private void readHeader() throws IOException {
    if (in.readLong() != BackupFormat.MAGIC) {
      throw new IOException(file + " is not an Akin backup, or its start is damaged");
    }
    int version = in.readInt();
    if (version != BackupFormat.VERSION) {
      throw new IOException(
          "%s has format version %d, but this release reads version %d; use the release that wrote it"
              .formatted(file, version, BackupFormat.VERSION));
    }
    id = in.readLong();
    offset = BackupFormat.HEADER_BYTES;
  }

  private BackupPiece readFrame() throws IOException {
    int length = in.readInt();
    int checksum = in.readInt();
    if (length < 1 || length > BackupFormat.MAX_PIECE_BYTES) {
      throw damaged("the piece at byte " + offset + " has no valid length");
    }
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    if (BackupFormat.checksum(id, offset, bytes) != checksum) {
      throw damaged("the checksum of the piece at byte " + offset + " does not match");
    }
    offset += BackupFormat.FRAME_BYTES + length;
    return BackupPiece.parseFrom(bytes);
  }

  private BackupPiece account(BackupPiece piece) throws IOException {
    if (piece.hasCollection()) {
      counts.put(piece.getCollection().getCollection().getName(), 0L);
    } else if (piece.hasItems()) {
      counts.merge(piece.getItems().getCollection(), (long) piece.getItems().getCount(), Long::sum);
    } else if (piece.getTotal() != counts.values().stream().mapToLong(Long::longValue).sum()) {
      throw damaged("its items do not add up to its total");
    } else if (in.read() >= 0) {
      throw damaged("it goes on after its last piece");
    } else {
      ended = true;
    }
    return piece;
  }

  private IOException damaged(String problem) {
    return new DamagedFileException(file, problem);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
