package akin.engine.file;

import java.lang.foreign.MemorySegment;

/** Named runs of bytes, mapped into memory. */
public interface Sections {
  boolean has(String name);

  /** Returns a section that must exist. */
  MemorySegment get(String name);
}
