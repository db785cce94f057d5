package akin.engine.file;

import static akin.engine.kernel.Layouts.BYTE;
import static akin.engine.kernel.Layouts.INT;
import static akin.engine.kernel.Layouts.LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.zip.CRC32C;

/**
 * A verified file of sections.
 *
 * <pre>
 * header    magic (8 bytes), version (4), file id (16)
 * sections  each starts at a multiple of 64
 * contents  for each section: name length (4), UTF-8 name, offset (8), length (8)
 * footer    offset of the contents (8), CRC-32C of all that goes before (4)
 * </pre>
 */
public final class SectionFile implements Sections {
  static final int ALIGNMENT = 64;
  private static final int HEADER = 28;
  private static final int FOOTER = 12;
  private static final long CHECKSUM_CHUNK = 1 << 24;

  private final UUID id;
  private final Map<String, MemorySegment> sections = new HashMap<>();

  private SectionFile(MemorySegment file) {
    id = new UUID(file.get(LONG, 12), file.get(LONG, 20));
    long end = file.byteSize() - FOOTER;
    for (long at = file.get(LONG, end); at < end; ) {
      int length = file.get(INT, at);
      String name = new String(file.asSlice(at + 4, length).toArray(BYTE), UTF_8);
      at += 4 + length;
      sections.put(name, file.asSlice(file.get(LONG, at), file.get(LONG, at + 8)));
      at += 16;
    }
  }

  /** Maps a file into an arena, and checks every byte of it. */
  public static SectionFile open(Path path, FileKind kind, Arena arena) throws IOException {
    MemorySegment file;
    try (FileChannel channel = FileChannel.open(path)) {
      file = Mappings.readOnly(channel, 0, channel.size(), arena);
    } catch (NoSuchFileException e) {
      throw new DamagedFileException(path, "it is missing");
    }
    if (file.byteSize() < HEADER + FOOTER || file.get(LONG, 0) != kind.magic) {
      throw new DamagedFileException(path, "it does not start as an Akin file of its kind does");
    }
    if (checksum(file.asSlice(0, file.byteSize() - 4)) != file.get(INT, file.byteSize() - 4)) {
      throw new DamagedFileException(path, "its checksum does not match");
    }
    int version = file.get(INT, 8);
    if (version != kind.version) {
      throw new IOException(
          "%s has format version %d, but this release reads version %d; use the release that wrote it"
              .formatted(path, version, kind.version));
    }
    return new SectionFile(file);
  }

  private static int checksum(MemorySegment bytes) {
    CRC32C crc = new CRC32C();
    for (long at = 0; at < bytes.byteSize(); at += CHECKSUM_CHUNK) {
      crc.update(bytes.asSlice(at, Math.min(CHECKSUM_CHUNK, bytes.byteSize() - at)).asByteBuffer());
    }
    return (int) crc.getValue();
  }

  public UUID id() {
    return id;
  }

  @Override
  public Set<String> names() {
    return sections.keySet();
  }

  @Override
  public MemorySegment get(String name) {
    return requireNonNull(sections.get(name), name);
  }
}
