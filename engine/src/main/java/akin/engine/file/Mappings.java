package akin.engine.file;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;

/** Maps files for the kernels to read. */
final class Mappings {
  private Mappings() {}

  /**
   * Maps part of a file until an arena is closed, and presents it as plain native memory. A kernel
   * that has met both classes of segment checks the class at every load, and is a third slower.
   */
  @SuppressWarnings("restricted") // The bounds and the lifetime are those of the mapping.
  static MemorySegment readOnly(FileChannel channel, long start, long bytes, Arena arena)
      throws IOException {
    long address = channel.map(FileChannel.MapMode.READ_ONLY, start, bytes, arena).address();
    return MemorySegment.ofAddress(address).reinterpret(bytes, arena, null).asReadOnly();
  }
}
