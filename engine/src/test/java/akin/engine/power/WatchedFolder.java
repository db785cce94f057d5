package akin.engine.power;

import static akin.engine.power.WatchedFileSystem.real;
import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.power.Step.Kind;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A real folder, in which each change is shown to a watcher and noted on a {@link Disk}. Code comes
 * under it by being given {@link #root}. Calls that the disk cannot follow are refused, but those
 * through {@code java.io.File}, as Ratis makes them, pass it by.
 */
public final class WatchedFolder extends ReadingProvider {
  private final Path root;
  private final Disk disk;
  private volatile Step.Watcher watcher = _ -> true;

  /** Starts in an empty folder. */
  public WatchedFolder(Path folder) throws IOException {
    this(folder, Disk.of(new Image.Folder(Map.of())));
  }

  WatchedFolder(Path folder, Disk disk) throws IOException {
    disk.whole().writeTo(folder);
    this.root = folder.toRealPath();
    this.disk = disk.copy();
  }

  public Path root() {
    return system.wrap(root);
  }

  public void watch(Step.Watcher watcher) {
    this.watcher = watcher;
  }

  synchronized Disk disk() {
    return disk.copy();
  }

  boolean announce(Kind kind, Path path) throws IOException {
    return watcher.before(new Step(kind, inside(path)));
  }

  synchronized void note(Consumer<Disk> change) {
    change.accept(disk);
  }

  private Path inside(Path path) {
    return root.relativize(real(path));
  }

  private synchronized int find(Path path) {
    return disk.find(inside(path));
  }

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    boolean creates =
        !Files.exists(path)
            && (options.contains(StandardOpenOption.CREATE)
                || options.contains(StandardOpenOption.CREATE_NEW));
    boolean empties = !creates && options.contains(StandardOpenOption.TRUNCATE_EXISTING);
    if (creates || empties) {
      announce(creates ? Kind.CREATE : Kind.WRITE, path);
    }
    FileChannel channel = FileChannel.open(real(path), options, attributes);
    if (creates) {
      note(disk -> disk.create(inside(path), false));
    } else if (empties) {
      note(disk -> disk.empty(find(path)));
    }
    return new WatchedChannel(channel, this, path, find(path));
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return newFileChannel(path, options, attributes);
  }

  @Override
  public void createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
    announce(Kind.CREATE, path);
    Files.createDirectory(real(path), attributes);
    note(disk -> disk.create(inside(path), true));
  }

  @Override
  public void createLink(Path link, Path existing) throws IOException {
    announce(Kind.LINK, link);
    Files.createLink(real(link), real(existing));
    note(disk -> disk.name(inside(link), find(existing)));
  }

  @Override
  public void move(Path from, Path to, CopyOption... options) throws IOException {
    checkArgument(List.of(options).contains(StandardCopyOption.ATOMIC_MOVE), "not atomic");
    announce(Kind.RENAME, to);
    Files.move(real(from), real(to), options);
    note(disk -> disk.rename(inside(from), inside(to)));
  }

  @Override
  public void delete(Path path) throws IOException {
    if (Files.exists(path)) {
      announce(Kind.DELETE, path);
    }
    Files.delete(real(path));
    note(disk -> disk.name(inside(path), Disk.NONE));
  }
}
