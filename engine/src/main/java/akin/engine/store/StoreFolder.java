package akin.engine.store;

import akin.engine.file.Folders;
import akin.engine.file.SectionWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Readies a store's folder for use, whatever a crash has left in it. */
final class StoreFolder {
  private StoreFolder() {}

  /** Returns the folder's manifest, which is durable by then. An empty folder is given one. */
  static Manifest recover(Path folder) throws IOException {
    Folders.prepare(folder);
    if (files(folder).stream().allMatch(SectionWriter::isTemporary)) {
      new Manifest(LogPosition.START, Map.of(), Set.of()).write(folder);
    }
    Manifest manifest = Manifest.read(folder);
    sweep(folder, manifest.files(folder));
    return manifest;
  }

  /** Deletes half-written files, and all segments but those of a durable manifest. */
  static void sweep(Path folder, Set<Path> named) throws IOException {
    for (Path file : files(folder)) {
      boolean unnamed = file.toString().endsWith(Segment.SUFFIX) && !named.contains(file);
      if (unnamed || SectionWriter.isTemporary(file)) {
        Files.deleteIfExists(file);
      }
    }
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
