package akin.engine.file;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Makes folders survive a loss of power. A name is durable only once its folder is synced. */
public final class Folders {
  private static final String DISCARDED = ".discarded";

  private Folders() {}

  /**
   * Makes a folder if it is missing, and then makes it and the names in it durable. A process that
   * was killed may have left names that are not, so this comes before anything there is relied on.
   */
  public static void prepare(Path folder) throws IOException {
    create(folder.toAbsolutePath());
    sync(folder);
  }

  private static void create(Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent == null) {
      return;
    }
    if (!Files.isDirectory(folder)) {
      create(parent);
      Files.createDirectories(folder);
    }
    // Akin has made no name in a folder that it may not write, such as a container's root.
    if (Files.isWritable(parent)) {
      sync(parent);
    }
  }

  /** Deletes a folder within another, so that a crash leaves all or none of it under its name. */
  public static void discard(Path parent, String name) throws IOException {
    Path aside = parent.resolve(UUID.randomUUID() + DISCARDED);
    Files.move(parent.resolve(name), aside, StandardCopyOption.ATOMIC_MOVE);
    finishDiscards(parent);
  }

  /** Deletes what {@link #discard} has set aside in a folder. */
  public static void finishDiscards(Path parent) throws IOException {
    for (Path entry : MoreFiles.listFiles(parent)) {
      if (entry.toString().endsWith(DISCARDED)) {
        sync(parent);
        MoreFiles.deleteRecursively(entry, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    }
  }

  /** Makes the names in a folder durable. */
  public static void sync(Path folder) throws IOException {
    try (FileChannel channel = FileChannel.open(folder)) {
      channel.force(true);
    }
  }
}
