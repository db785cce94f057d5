package akin.index.raft;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/**
 * Guards the two files in which Ratis keeps a member's vote and its group's members. If it rewrites
 * one on a full disk, it renames an empty file over it. So the last whole one is kept by a second
 * link, before any message that relies on it leaves the node.
 */
final class Keepsakes {
  private static final List<String> FILES = List.of("raft-meta", "raft-meta.conf");

  private Keepsakes() {}

  /** Takes a group's folder. */
  static void keep(Path group) throws IOException {
    for (String name : FILES) {
      Path file = group.resolve("current").resolve(name);
      Path kept = group.resolve(name + ".kept");
      if (file.toFile().length() > 0 && !(Files.exists(kept) && Files.isSameFile(file, kept))) {
        link(file, kept);
      }
    }
  }

  /** Puts back what has been emptied, in each group of a folder. Ratis must not be running. */
  static void restoreAll(Path groups) throws IOException {
    for (Path group : MoreFiles.listFiles(groups)) {
      for (String name : FILES) {
        Path file = group.resolve("current").resolve(name);
        Path kept = group.resolve(name + ".kept");
        if (file.toFile().length() == 0 && Files.exists(kept)) {
          link(kept, file);
        }
      }
    }
  }

  /** Ratis may empty the source at any moment, so it is the link that is checked. */
  private static synchronized void link(Path source, Path target) throws IOException {
    Path temporary = target.resolveSibling(target.getFileName() + ".link");
    Files.deleteIfExists(temporary);
    if (Files.size(Files.createLink(temporary, source)) > 0) {
      Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    }
  }
}
