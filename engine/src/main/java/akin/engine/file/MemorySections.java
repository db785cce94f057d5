package akin.engine.file;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Set;

/** Sections that are in no file. */
public record MemorySections(Map<String, MemorySegment> sections) implements Sections {
  @Override
  public Set<String> names() {
    return sections.keySet();
  }

  @Override
  public MemorySegment get(String name) {
    return requireNonNull(sections.get(name), name);
  }
}
