package akin.engine.store;

import akin.engine.file.DamagedFileException;
import akin.engine.file.Folders;
import akin.engine.search.Id;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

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

  private static final Logger LOG = LoggerFactory.getLogger(Store.class);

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
  private boolean closed;
  private volatile boolean retired;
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
    return new Store(folder, StoreFolder.recover(folder), schemas);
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
    if (closed) {
      throw new CollectionUnavailableException(
          CollectionUnavailableException.Reason.CLOSED, "the replica has been closed");
    }
    return tables.get(collection).view();
  }

  public Checkpoint checkpoint() {
    return checkpoint;
  }

  /** Links the checkpoint's files into an empty folder, where they stay as they are. */
  public void export(Path target) throws IOException {
    synchronized (saving) {
      checkOwnsFolder();
      // After a save has failed at its last step, the manifest on disk is not the checkpoint's.
      for (Path file : Manifest.read(folder).files(folder)) {
        Files.createLink(target.resolve(file.getFileName()), file);
      }
    }
  }

  /** Returns the position of an exported store, after checking every byte of it. */
  public static LogPosition verify(Path exported) throws IOException {
    Manifest manifest = Manifest.read(exported);
    for (Manifest.TableEntry table : manifest.tables().values()) {
      for (UUID segment : table.segments().keySet()) {
        Segment.open(exported, segment, table.schema()).arena().release();
      }
    }
    return manifest.position();
  }

  /**
   * Moves an exported store, whose files have been synced, into this one's folder and opens it.
   * This one can still be read, but saves nothing more. A crash leaves either whole, and after a
   * failure this one goes on.
   */
  public Store replaceBy(Path exported, SchemaPool schemas) throws IOException {
    Store next;
    synchronized (saving) {
      checkOwnsFolder();
      Manifest manifest = Manifest.read(exported);
      if (manifest.position().index() < checkpoint.position().index()) {
        throw new IOException(
            "the copy ends at entry %d, but the log up to entry %d may be gone"
                .formatted(manifest.position().index(), checkpoint.position().index()));
      }
      for (Path file : manifest.files(exported)) {
        if (file.toString().endsWith(Segment.SUFFIX)) {
          Path moved = folder.resolve(file.getFileName());
          Files.move(file, moved, StandardCopyOption.ATOMIC_MOVE);
          onDisk.add(moved);
        }
      }
      Folders.sync(folder);
      next = new Store(folder, manifest, schemas);
      try {
        manifest.write(folder);
      } catch (IOException | RuntimeException e) {
        next.close();
        throw e;
      }
      retired = true;
    }
    next.onDisk.addAll(onDisk);
    try {
      StoreFolder.sweep(folder, next.checkpoint.files());
    } catch (IOException e) {
      LOG.warn("Could not delete an old file, and will try again later: {}", e.toString());
    }
    return next;
  }

  /** Checks every byte of the files again, and returns a sentence for each that is damaged. */
  public List<String> scrub() throws IOException {
    List<String> damage = new ArrayList<>();
    for (long collection : manifest().tables().keySet()) {
      damage.addAll(scrub(collection));
    }
    synchronized (saving) {
      try {
        if (!retired) {
          var _ = Manifest.read(folder);
        }
      } catch (DamagedFileException e) {
        save(LogPosition.START);
        damage.add(e.getMessage() + "; it has been written anew");
      }
    }
    return damage;
  }

  /** As above for one collection's segments. If any is damaged, it is no longer served. */
  public List<String> scrub(long collection) throws IOException {
    Manifest.TableEntry table = manifest().tables().get(collection);
    if (table == null) {
      return List.of();
    }
    List<String> damage = new ArrayList<>();
    for (UUID segment : table.segments().keySet()) {
      check(segment, table.schema()).ifPresent(damage::add);
    }
    return damage;
  }

  /** Returns what is wrong with a segment that is in use, and then condemns its collection. */
  private Optional<String> check(UUID segment, Schema schema) throws IOException {
    try {
      Segment.open(folder, segment, schema).arena().release();
      return Optional.empty();
    } catch (DamagedFileException e) {
      return condemn(segment, e) ? Optional.of(String.valueOf(e.getMessage())) : Optional.empty();
    }
  }

  private void checkOwnsFolder() throws IOException {
    if (retired) {
      throw new IOException("the store in " + folder + " has been closed or replaced");
    }
  }

  private synchronized Manifest manifest() {
    return tables.manifest(reached);
  }

  /** A segment that a merge has replaced meanwhile is rightly missing. */
  private synchronized boolean condemn(UUID segment, DamagedFileException damage) {
    for (Map.Entry<Long, Manifest.TableEntry> table : manifest().tables().entrySet()) {
      if (!retired && table.getValue().segments().containsKey(segment)) {
        if (!tables.isDamaged(table.getKey())) {
          // Its buffers go with it, so the log must be kept.
          behind.add(table.getKey());
          tables.condemn(table.getKey(), table.getValue(), damage);
        }
        return true;
      }
    }
    return false;
  }

  /** Returns what is wrong with some collection's files, if anything is. */
  public synchronized Optional<String> damage() {
    return tables.damage();
  }

  boolean isRetired() {
    return retired;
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
    if (!isSound(pinned)) {
      return;
    }
    Segment segment = SegmentWriter.write(folder, table.schema(), pinned.layers(), bare);
    Path file = Segment.path(folder, segment.name());
    boolean sound = false;
    try {
      sound = isSound(pinned);
    } finally {
      if (!sound) {
        segment.arena().release();
        Files.deleteIfExists(file);
      }
    }
    if (sound) {
      synchronized (this) {
        table.replace(pinned.layers(), segment);
        onDisk.add(file);
      }
    }
  }

  /**
   * Tells whether a segment made from some layers can be kept. One made from damaged bytes would
   * hide them under a good checksum, and one of a retired store would never be deleted.
   */
  private boolean isSound(View pinned) throws IOException {
    for (Layer layer : pinned.layers()) {
      if (layer.source() instanceof Segment segment
          && check(segment.name(), pinned.schema()).isPresent()) {
        return false;
      }
    }
    return !retired;
  }

  /**
   * Writes a manifest at a position, or the checkpoint's if later, and deletes what it outdates.
   */
  private void save(LogPosition position) throws IOException {
    synchronized (saving) {
      Manifest manifest;
      Set<Path> unused;
      if (retired) {
        return;
      }
      synchronized (this) {
        manifest =
            tables.manifest(
                position.index() > checkpoint.position().index() && behind.isEmpty()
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
  public void close() {
    synchronized (saving) {
      retired = true;
    }
    synchronized (this) {
      closed = true;
      tables.close();
    }
  }
}
