package akin.engine.power;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/** An open file or folder of a {@link WatchedFolder}. Syncs are noted, but not really made. */
final class WatchedChannel extends FileChannel {
  private final FileChannel real;
  private final WatchedFolder folder;
  private final Path path;
  private final int node;

  WatchedChannel(FileChannel real, WatchedFolder folder, Path path, int node) {
    this.real = real;
    this.folder = folder;
    this.path = path;
    this.node = node;
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    folder.announce(Step.Kind.WRITE, path);
    int at = Math.toIntExact(real.position());
    int count = real.write(bytes);
    folder.note(disk -> disk.write(node, at, bytes.slice(bytes.position() - count, count)));
    return count;
  }

  @Override
  public int write(ByteBuffer bytes, long at) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long write(ByteBuffer[] buffers, int first, int count) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void force(boolean metadata) throws IOException {
    if (node != Disk.NONE && folder.announce(Step.Kind.SYNC, path)) {
      folder.note(disk -> disk.sync(node));
    }
  }

  @Override
  public MemorySegment map(MapMode mode, long start, long size, Arena arena) throws IOException {
    checkArgument(mode.equals(MapMode.READ_ONLY), "writes to a mapping cannot be watched");
    return real.map(mode, start, size, arena);
  }

  @Override
  public MappedByteBuffer map(MapMode mode, long start, long size) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int read(ByteBuffer bytes) throws IOException {
    return real.read(bytes);
  }

  @Override
  public int read(ByteBuffer bytes, long at) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long read(ByteBuffer[] buffers, int first, int count) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long position() throws IOException {
    return real.position();
  }

  @Override
  public FileChannel position(long at) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long size() throws IOException {
    return real.size();
  }

  @Override
  public FileLock tryLock(long start, long size, boolean shared) throws IOException {
    return real.tryLock(start, size, shared);
  }

  @Override
  protected void implCloseChannel() throws IOException {
    real.close();
  }

  @Override
  public FileChannel truncate(long size) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long transferTo(long at, long count, WritableByteChannel target) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long transferFrom(ReadableByteChannel source, long at, long count) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileLock lock(long start, long size, boolean shared) {
    throw new UnsupportedOperationException();
  }
}
