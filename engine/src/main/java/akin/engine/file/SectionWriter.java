package akin.engine.file;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.zip.CRC32C;

/**
 * Writes a {@link SectionFile} in one pass. Ended sections can be read back at once, so that
 * indexes are built from mapped vectors. The file appears whole at {@link #commit}, or not at all.
 */
public final class SectionWriter implements Sections, AutoCloseable {
  private static final String TEMPORARY_SUFFIX = ".tmp";

  /**
   * Writes end at multiples of this, the size of a huge page. Linux can then cache and map the file
   * in huge pages, which spares a search most of its TLB misses.
   */
  private static final int CHUNK = 2 << 20;

  private record Section(long offset, MemorySegment bytes) {}

  private final Path path;
  private final Path temporary;
  private final FileChannel channel;
  private final Arena arena;
  private final ByteBuffer buffer;
  private final CRC32C crc = new CRC32C();
  private final Map<String, Section> sections = new LinkedHashMap<>();
  private long flushed;
  private long sectionStart;

  @SuppressWarnings("MustBeClosedChecker") // The arena is closed by close().
  public SectionWriter(Path path, FileKind kind, UUID id) throws IOException {
    this.path = path;
    this.temporary = path.resolveSibling(path.getFileName() + TEMPORARY_SUFFIX);
    this.channel =
        FileChannel.open(
            temporary,
            StandardOpenOption.CREATE,
            StandardOpenOption.TRUNCATE_EXISTING,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE);
    this.arena = Arena.ofConfined();
    this.buffer = arena.allocate(CHUNK).asByteBuffer().order(LITTLE_ENDIAN);
    putLong(kind.magic).putInt(kind.version);
    putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits()).align();
  }

  /** Tells whether a file is one that a writer left behind when its process was killed. */
  public static boolean isTemporary(Path file) {
    return file.toString().endsWith(TEMPORARY_SUFFIX);
  }

  public SectionWriter putInt(int value) throws IOException {
    room(4).putInt(value);
    return this;
  }

  public SectionWriter putLong(long value) throws IOException {
    room(8).putLong(value);
    return this;
  }

  public SectionWriter putInts(int... values) throws IOException {
    for (int value : values) {
      room(4).putInt(value);
    }
    return this;
  }

  public SectionWriter putFloats(float... values) throws IOException {
    for (float value : values) {
      room(4).putFloat(value);
    }
    return this;
  }

  public SectionWriter putDoubles(double... values) throws IOException {
    for (double value : values) {
      room(8).putDouble(value);
    }
    return this;
  }

  public SectionWriter put(byte[] bytes) throws IOException {
    return put(MemorySegment.ofArray(bytes));
  }

  public SectionWriter put(MemorySegment bytes) throws IOException {
    for (long done = 0; done < bytes.byteSize(); ) {
      int length = (int) Math.min(room(1).remaining(), bytes.byteSize() - done);
      buffer.put(bytes.asSlice(done, length).asByteBuffer());
      done += length;
    }
    return this;
  }

  /** Names all that was put since the last section ended. */
  public void endSection(String name) throws IOException {
    flush();
    MemorySegment bytes = Mappings.readOnly(channel, sectionStart, flushed - sectionStart, arena);
    checkState(sections.put(name, new Section(sectionStart, bytes)) == null, "%s twice", name);
    align();
  }

  @Override
  public Set<String> names() {
    return sections.keySet();
  }

  @Override
  public MemorySegment get(String name) {
    return requireNonNull(sections.get(name), name).bytes();
  }

  /** Makes the file durable under its name, replacing any earlier one. */
  public void commit() throws IOException {
    for (Map.Entry<String, Section> section : sections.entrySet()) {
      byte[] name = section.getKey().getBytes(UTF_8);
      putInt(name.length).put(name);
      putLong(section.getValue().offset()).putLong(section.getValue().bytes().byteSize());
    }
    putLong(sectionStart).flush();
    putInt((int) crc.getValue()).flush();
    channel.force(true);
    Files.move(temporary, path, StandardCopyOption.ATOMIC_MOVE);
    Folders.sync(requireNonNull(path.toAbsolutePath().getParent()));
  }

  @Override
  public void close() throws IOException {
    arena.close();
    channel.close();
    Files.deleteIfExists(temporary);
  }

  private void align() throws IOException {
    put(new byte[Math.floorMod(-(flushed + buffer.position()), SectionFile.ALIGNMENT)]);
    sectionStart = flushed + buffer.position();
  }

  private ByteBuffer room(int bytes) throws IOException {
    if (buffer.remaining() < bytes) {
      flush();
    }
    return buffer;
  }

  private void flush() throws IOException {
    crc.update(buffer.flip());
    buffer.rewind();
    while (buffer.hasRemaining()) {
      flushed += channel.write(buffer);
    }
    buffer.clear().limit(Math.max(Long.BYTES, (int) (CHUNK - flushed % CHUNK)));
  }
}
