package akin.extractor.media;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.common.Limits;
import akin.common.Quota;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.Closer;
import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** The bytes of a file as they arrive: on the heap while they are few, and then on disk. */
public final class Content implements AutoCloseable {
  private static final int HEAP_BYTES = 8 << 20;

  /** What all files may have of the heap. Those that find no room go to disk early. */
  private static final Quota HEAP =
      Quota.ofPlaces(Runtime.getRuntime().maxMemory() / 8, "bytes of media on the heap");

  private final Hasher hasher = Hashing.sha256().newHasher();
  private final Closer scratches = Closer.create();
  private final Quota.Share heap = HEAP.share(0);
  private final Spool disk = new Spool();
  private ByteString held = ByteString.EMPTY;
  private @Nullable Path file;
  private @Nullable HashCode hash;
  private long size;

  public static Content of(ByteString bytes) {
    Content content = new Content();
    try {
      content.append(bytes);
    } catch (RuntimeException e) {
      content.close();
      throw e;
    }
    return content;
  }

  public void append(ByteString piece) {
    size += piece.size();
    if (size > Limits.UPLOAD_BYTES) {
      throw invalid("the media is over the limit of %d GiB", Limits.UPLOAD_BYTES >> 30);
    }
    piece.asReadOnlyByteBufferList().forEach(hasher::putBytes);
    held = held.concat(piece);
    if (size > HEAP_BYTES || file != null || !heap.tryAdd(piece.size()).isOk()) {
      var _ = file();
    }
  }

  public long size() {
    return size;
  }

  /** Returns the hash. Nothing may be appended afterwards. */
  public HashCode sha256() {
    hash = hash != null ? hash : hasher.hash();
    return hash;
  }

  public InputStream open() throws IOException {
    return file == null ? held.newInput() : Files.newInputStream(file());
  }

  boolean isOnDisk() {
    return file != null;
  }

  /** Returns a private file with these bytes, which lasts until this is closed. */
  public Path file() {
    try {
      file = file != null ? file : Files.createTempFile("akin-media", "");
      disk.grow(size, file.toFile().getUsableSpace());
      try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
        held.writeTo(out);
      }
      held = ByteString.EMPTY;
      heap.close();
      return file;
    } catch (IOException e) {
      throw noRoom(e);
    }
  }

  /** Returns an empty file, which lasts until this is closed. */
  FileChannel scratch() {
    try {
      Path path = Files.createTempFile("akin-media", "");
      return scratches.register(
          FileChannel.open(
              path,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE));
    } catch (IOException e) {
      throw noRoom(e);
    }
  }

  static StatusRuntimeException noRoom(IOException cause) {
    return Errors.of(
        Status.RESOURCE_EXHAUSTED,
        "the extractor cannot write a temporary file: %s",
        cause.getMessage());
  }

  @Override
  public void close() {
    try (scratches;
        heap;
        disk) {
      if (file != null) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
