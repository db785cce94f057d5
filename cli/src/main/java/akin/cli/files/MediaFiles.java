package akin.cli.files;

import akin.common.Limits;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The files under some paths: each once, whatever links lead to it, and none that is hidden. */
public final class MediaFiles {
  private final Set<Path> files = new TreeSet<>();
  private final List<String> unreadable = new ArrayList<>();
  private int hidden;

  /** Fails if a path that is named does not exist. */
  public MediaFiles(List<Path> roots) throws IOException {
    Set<Path> folders = new HashSet<>();
    for (Path root : roots) {
      walk(root.toRealPath(), folders);
    }
  }

  private void walk(Path real, Set<Path> folders) throws IOException {
    if (!Files.isDirectory(real)) {
      files.add(real);
    } else if (folders.add(real)) {
      List<Path> children;
      try (Stream<Path> listing = Files.list(real)) {
        children = listing.toList();
      }
      for (Path child : children) {
        try {
          if (Files.isHidden(child)) {
            hidden++;
          } else {
            walk(child.toRealPath(), folders);
          }
        } catch (IOException e) {
          unreadable.add(id(child));
        }
      }
    }
  }

  /** Returns the real, absolute paths in order. */
  public List<Path> files() {
    return List.copyOf(files);
  }

  /** Returns the broken links, and the folders that cannot be listed. */
  public List<String> unreadable() {
    return unreadable;
  }

  public int hiddenCount() {
    return hidden;
  }

  /**
   * Returns a file's id: its path, percent-encoded if it is not UTF-8 so that it stays distinct.
   */
  public static String id(Path file) {
    return file.toString().contains("\ufffd") ? file.toUri().getRawPath() : file.toString();
  }

  /** Reads a file that is within the limit on media. */
  public static ByteString read(Path file) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    if (!attributes.isRegularFile() || attributes.size() == 0) {
      throw new IOException(
          file + (attributes.isRegularFile() ? " is empty" : " is not a regular file"));
    }
    if (attributes.size() > Limits.MEDIA_BYTES) {
      throw new IOException(
          "%s has %d bytes; the limit is %d MiB"
              .formatted(file, attributes.size(), Limits.MEDIA_BYTES >> 20));
    }
    return UnsafeByteOperations.unsafeWrap(Files.readAllBytes(file));
  }
}
