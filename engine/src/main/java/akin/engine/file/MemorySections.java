package akin.engine.file;

import java.util.Set;
import java.util.Map;
import java.lang.foreign.MemorySegment;
import static java.util.Objects.requireNonNull;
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
