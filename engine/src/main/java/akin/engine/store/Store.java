package akin.engine.store;

import akin.engine.file.SectionWriter;
import akin.engine.search.Id;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The items of one shard replica, for all collections, in one folder.
 *
 * <p>A store has no log of its own. The caller logs each change, applies it, and then calls {@link
 * #reach}. After a restart it applies its log again from just after the {@link #checkpoint}, before
 * it serves reads.
 */
public final class Store implements AutoCloseable {
  /*
   * A manifest has every change up to its position, and may have some later ones: a delete, or the
   * old half of an overwrite. That is safe because each change sets an item to a value or to nothing,
   * whatever was there, so applying the log again from any earlier point ends in the same state.
   */

  /** Where to resume the log, and the files that hold all before it. */
  public record Checkpoint(LogPosition position, Set<Path> files) {}

  private final Path folder;
  private final Tables tables;

  /** Held from reading the tables for a manifest until it is on disk. */
  private final Object saving = new Object();

  /** Collections with logged changes that could not be applied; the log must be kept for them. */
  private final Set<Long> behind = new HashSet<>();

  private final Set<Path> onDisk = ConcurrentHashMap.newKeySet();
  private volatile Checkpoint checkpoint;
  private LogPosition reached;
  private boolean changed;
  private long lastChangeNanos = System.nanoTime();

  private Store(Path folder, Manifest manifest, SchemaPool schemas) throws IOException {
    this.folder = folder;
    this.tables = new Tables(folder, manifest, schemas);
    this.checkpoint = new Checkpoint(manifest.position(), manifest.files(folder));
    this.reached = manifest.position();
    onDisk.addAll(checkpoint.files());
  }

  /** Opens the store in a folder, or makes one in an empty folder. */
  public static Store open(Path folder, SchemaPool schemas) throws IOException {
    Files.createDirectories(folder);
    List<Path> present;
    try (Stream<Path> files = Files.list(folder)) {
      present = files.filter(Files::isRegularFile).toList();
    }
    if (present.stream().allMatch(SectionWriter::isTemporary)) {
      new Manifest(LogPosition.START, Map.of(), Set.of()).write(folder);
    }
    Store store = new Store(folder, Manifest.read(folder), schemas);
    for (Path file : present) {
      boolean unnamed =
          file.toString().endsWith(Segment.SUFFIX) && !store.checkpoint.files().contains(file);
      if (unnamed || SectionWriter.isTemporary(file)) {
        Files.deleteIfExists(file);
      }
    }
    return store;
  }

  /** Adds a collection, unless its id has been seen before. */
  public synchronized void define(long collection, Schema schema) {
    tables.define(collection, schema);
    noteChange();
  }

  public synchronized void drop(long collection) {
    tables.drop(collection);
    behind.remove(collection);
    noteChange();
  }

  /**
   * Stores items, and returns how many replaced an earlier value.
   *
   * @throws IllegalArgumentException if any fails {@link Schema#check}; none is then stored
   */
  public int upsert(long collection, List<StoredItem> items) throws CollectionUnavailableException {
    return forChange(collection).upsert(items);
  }

  /** Deletes items, and returns how many there were. */
  public int delete(long collection, List<Id> ids) throws CollectionUnavailableException {
    return forChange(collection).delete(ids);
  }

  private synchronized Table forChange(long collection) throws CollectionUnavailableException {
    if (tables.isDamaged(collection)) {
      behind.add(collection);
    }
    noteChange();
    return tables.get(collection);
  }

  private void noteChange() {
    changed = true;
    lastChangeNanos = System.nanoTime();
  }

  /** Records that all log entries up to this one have been applied. */
  public synchronized void reach(LogPosition position) {
    reached = position;
    changed = true;
  }

  public synchronized LogPosition reached() {
    return reached;
  }

  /** Pins a collection as it is now. */
  public synchronized View view(long collection) throws CollectionUnavailableException {
    return tables.get(collection).view();
  }

  public Checkpoint checkpoint() {
    return checkpoint;
  }

  /** Returns the size of the writes that are in no segment yet. */
  long bufferedBytes() {
    return all().stream().mapToLong(Table::bufferedBytes).sum();
  }

  synchronized boolean needsFlush() {
    return changed;
  }

  synchronized Duration idleTime() {
    return Duration.ofNanos(System.nanoTime() - lastChangeNanos);
  }

  private synchronized List<Table> all() {
    return tables.all();
  }

  /** Writes all buffers as segments, and moves the checkpoint. For one thread at a time. */
  public void flush() throws IOException {
    flush(false);
  }

  /** With {@code hurried}, leaves the indexes of collections that nobody searches to a merge. */
  void flush(boolean hurried) throws IOException {
    LogPosition position;
    synchronized (this) {
      position = behind.isEmpty() ? reached : checkpoint.position();
      changed = false;
    }
    try {
      for (Table table : all()) {
        try (View buffers = table.seal()) {
          rewrite(table, buffers, hurried && !table.isSearched());
        }
      }
      save(position);
    } catch (IOException | RuntimeException e) {
      synchronized (this) {
        changed = true;
      }
      throw e;
    }
  }

  /** Does one merge, if any is due, and tells whether it did. For one thread at a time. */
  public boolean merge(MergePolicy policy, long reserveBytes) throws IOException {
    // With its indexes, a segment is seldom more than twice its items.
    long room = (folder.toFile().getUsableSpace() - reserveBytes) / 2;
    for (Table table : all()) {
      try (View segments = table.pick(policy, room)) {
        long bytes = segments.layers().stream().mapToLong(Layer::liveBytes).sum();
        if (!segments.layers().isEmpty() && bytes <= room) {
          rewrite(table, segments, false);
          save(LogPosition.START);
          return true;
        }
      }
    }
    return false;
  }

  /** Replaces pinned layers with one segment. Writes and searches go on while it is written. */
  private void rewrite(Table table, View pinned, boolean bare) throws IOException {
    if (pinned.size() == 0) {
      table.replace(pinned.layers(), null);
      return;
    }
    Segment segment = SegmentWriter.write(folder, table.schema(), pinned.layers(), bare);
    synchronized (this) {
      table.replace(pinned.layers(), segment);
      onDisk.add(Segment.path(folder, segment.name()));
    }
  }

  /**
   * Writes a manifest at a position, or the checkpoint's if later, and deletes what it outdates.
   */
  private void save(LogPosition position) throws IOException {
    synchronized (saving) {
      Manifest manifest;
      Set<Path> unused;
      synchronized (this) {
        manifest =
            tables.manifest(
                position.index() > checkpoint.position().index()
                    ? position
                    : checkpoint.position());
        unused = new HashSet<>(onDisk);
      }
      manifest.write(folder);
      checkpoint = new Checkpoint(manifest.position(), manifest.files(folder));
      unused.removeAll(checkpoint.files());
      for (Path file : unused) {
        Files.deleteIfExists(file);
        onDisk.remove(file);
      }
    }
  }

  /** Lets go of all files without flushing. Open views stay valid. */
  @Override
  public synchronized void close() {
    tables.close();
  }
}
