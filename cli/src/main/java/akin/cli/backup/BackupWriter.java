package akin.cli.backup;

import static java.util.Objects.requireNonNull;

import akin.engine.file.Folders;
import akin.v1.BackupPiece;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a backup, which gets its name only once it is whole and on disk. */
public final class BackupWriter implements AutoCloseable {
  private final Path file;
  private final boolean overwrite;
  private final Path folder;
  private final Path temporary;
  private final FileChannel channel;
  private final long id = ThreadLocalRandom.current().nextLong();
  private long kept = BackupFormat.HEADER_BYTES;

  public BackupWriter(Path file, boolean overwrite) throws IOException {
    this.file = file;
    this.overwrite = overwrite;
    checkName();
    folder = Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    // Only its owner can read such a file.
    temporary = Files.createTempFile(folder, "akin-", ".partial");
    temporary.toFile().deleteOnExit();
    channel = FileChannel.open(temporary, StandardOpenOption.WRITE).position(kept);
  }

  private void checkName() throws IOException {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
        throw new IOException(file + " is not a plain file; name a new file or a folder");
      }
      if (!overwrite) {
        throw new IOException(file + " already exists; name another file, or add --overwrite");
      }
    }
  }

  public void add(BackupPiece piece) throws IOException {
    byte[] bytes = piece.toByteArray();
    write(
        ByteBuffer.allocate(BackupFormat.FRAME_BYTES + bytes.length)
            .putInt(bytes.length)
            .putInt(BackupFormat.checksum(id, channel.position(), bytes))
            .put(bytes));
  }

  /** Makes the pieces so far final. */
  public void keep() throws IOException {
    kept = channel.position();
  }

  /** Takes back the pieces that are not final. */
  public void discard() throws IOException {
    channel.truncate(kept);
  }

  /** Reads the backup through once more, and gives it its name. */
  public BackupReader.Contents commit() throws IOException {
    channel.position(0);
    write(
        ByteBuffer.allocate(BackupFormat.HEADER_BYTES)
            .putLong(BackupFormat.MAGIC)
            .putInt(BackupFormat.VERSION)
            .putLong(id));
    channel.force(true);
    BackupReader.Contents contents = BackupReader.verify(temporary);
    checkName();
    Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    Folders.sync(folder);
    return contents;
  }

  private void write(ByteBuffer filled) throws IOException {
    try {
      for (filled.flip(); filled.hasRemaining(); ) {
        channel.write(filled);
      }
    } catch (IOException e) {
      throw new IOException("cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      Files.deleteIfExists(temporary);
    }
  }
}
