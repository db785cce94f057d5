package akin.engine.file;

import static akin.engine.kernel.Layouts.BYTE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.UUID;

/** A {@link SectionFile} of one section, read and replaced as a whole. */
public final class SmallFile {
  private static final String BODY = "body";

  private SmallFile() {}

  public static byte[] read(Path path, FileKind kind) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      return SectionFile.open(path, kind, arena).get(BODY).toArray(BYTE);
    }
  }

  /** Replaces the file atomically and durably. */
  public static void write(Path path, FileKind kind, byte[] body) throws IOException {
    try (SectionWriter out = new SectionWriter(path, kind, UUID.randomUUID())) {
      out.put(body).endSection(BODY);
      out.commit();
    }
  }
}
