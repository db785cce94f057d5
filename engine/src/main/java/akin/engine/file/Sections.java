package akin.engine.file;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Named runs of bytes, mapped into memory. */
public interface Sections {
  Set<String> names();

  default boolean has(String name) {
    return names().contains(name);
  }

  /** Returns a section that must exist. */
  MemorySegment get(String name);

  /** Returns the sections whose names have a prefix, under the rest of their names. */
  default Map<String, MemorySegment> under(String prefix) {
    return names().stream()
        .filter(name -> name.startsWith(prefix))
        .collect(Collectors.toMap(name -> name.substring(prefix.length()), this::get));
  }
}
