package akin.index;

import akin.engine.file.FileKind;
import akin.engine.file.Folders;
import akin.engine.file.SmallFile;
import akin.internal.v1.NodeState;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** A node's folder, locked for this process, and the record of who the node is. */
final class DataFolder implements AutoCloseable {
  private final Path root;
  private final FileChannel lock;
  private volatile NodeState state;

  DataFolder(Path root) throws IOException {
    Folders.prepare(root);
    this.root = root.toRealPath();
    this.lock =
        FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (lock.tryLock() == null) {
        throw new IOException(
            root + " is in use by another Akin process; stop that one, or pass another --data");
      }
      if (!Files.exists(stateFile()) && !Files.exists(groups())) {
        SmallFile.write(
            stateFile(),
            FileKind.NODE,
            NodeState.newBuilder().setNodeId(UUID.randomUUID().toString()).build().toByteArray());
      }
      this.state = NodeState.parseFrom(SmallFile.read(stateFile(), FileKind.NODE));
      if (Files.exists(groups())) {
        Folders.finishDiscards(groups());
      }
    } catch (IOException | OverlappingFileLockException e) {
      lock.close();
      throw e;
    }
  }

  private Path stateFile() {
    return root.resolve("node");
  }

  /** Returns the folder that has a folder for each Ratis group. */
  Path groups() {
    return root.resolve("groups");
  }

  long freeBytes() {
    return root.toFile().getUsableSpace();
  }

  NodeState state() {
    return state;
  }

  synchronized void update(UnaryOperator<NodeState.Builder> change) throws IOException {
    NodeState next = change.apply(state.toBuilder()).build();
    if (!next.equals(state)) {
      for (String group : next.getGroupIdsList()) {
        if (!state.getGroupIdsList().contains(group)) {
          secure(groups().resolve(group));
        }
      }
      SmallFile.write(stateFile(), FileKind.NODE, next.toByteArray());
      state = next;
    }
  }

  /** A node does not start if a group that it lists has lost the folders that Ratis made for it. */
  private void secure(Path group) throws IOException {
    for (Path folder : List.of(group.resolve("current"), group, groups(), root)) {
      Folders.sync(folder);
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
