package akin.cli.files;

import static java.util.Objects.requireNonNull;

import akin.common.Limits;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The files under some paths: each once, whatever links lead to it, and none that is hidden. */
public final class MediaFiles {
  private final Set<Path> files = new TreeSet<>();
  private final List<String> unreadable = new ArrayList<>();
  private final Set<Path> folders = new LinkedHashSet<>();
  private final Set<Object> visited = new HashSet<>();
  private int hidden;

  /** Fails if a path that is named does not exist. */
  public MediaFiles(List<Path> roots) throws IOException {
    List<Path> reals = new ArrayList<>();
    for (Path root : roots) {
      reals.add(root.toRealPath());
    }
    reals.stream().filter(Files::isDirectory).forEach(folders::add);
    for (Path real : reals) {
      walk(real);
    }
  }

  private void walk(Path real) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(real, BasicFileAttributes.class);
    if (!attributes.isDirectory()) {
      files.add(real);
    } else if (visited.add(attributes.fileKey())) {
      if (!isInFolders(real)) {
        folders.add(real);
      }
      List<Path> children;
      try (Stream<Path> listing = Files.list(real)) {
        children = listing.sorted().toList();
      } catch (UncheckedIOException e) {
        throw requireNonNull(e.getCause());
      }
      for (Path child : children) {
        try {
          if (Files.isHidden(child)) {
            hidden++;
          } else {
            walk(child.toRealPath());
          }
        } catch (IOException e) {
          unreadable.add(id(child));
        }
      }
    }
  }

  /** Returns the real, absolute paths in order. */
  public Set<Path> files() {
    return files;
  }

  /** Returns the real paths of the folders that were named, and of others that links lead to. */
  public Set<Path> folders() {
    return folders;
  }

  public boolean isInFolders(Path real) {
    return Stream.iterate(real, Objects::nonNull, Path::getParent).anyMatch(folders::contains);
  }

  /** Returns the broken links, and the folders that cannot be listed. */
  public List<String> unreadable() {
    return unreadable;
  }

  public int hiddenCount() {
    return hidden;
  }

  /** Returns a file's id: its path or, if that is not UTF-8, its URI, which keeps it distinct. */
  public static String id(Path file) {
    return file.toString().contains("\ufffd") ? file.toUri().toString() : file.toString();
  }

  /** Undoes {@link #id}. */
  public static Path path(String id) {
    return id.startsWith("file:///") ? Path.of(URI.create(id)) : Path.of(id);
  }

  /** Refuses folders, and pipes and devices, whose reading may never end. */
  public static void checkRegular(Path file) throws IOException {
    if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
      throw new IOException(file + " is not a regular file");
    }
  }

  /** Reads a file that is within the limit on an example. */
  public static ByteString read(Path file) throws IOException {
    checkRegular(file);
    long size = Files.size(file);
    if (size == 0) {
      throw new IOException(file + " is empty");
    }
    if (size > Limits.MEDIA_BYTES) {
      throw new IOException(
          "%s has %d bytes, but the limit for an example is %d MiB; add it, and search with --id"
              .formatted(file, size, Limits.MEDIA_BYTES >> 20));
    }
    return UnsafeByteOperations.unsafeWrap(Files.readAllBytes(file));
  }
}
