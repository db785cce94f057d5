package akin.index;

import akin.common.Limits;
import akin.engine.file.FileKind;
import akin.engine.file.Folders;
import akin.engine.file.SmallFile;
import akin.engine.store.LogPosition;
import akin.engine.store.Store;
import akin.index.raft.Replica;
import akin.internal.v1.CatalogCommand;
import akin.internal.v1.CatalogEntry;
import akin.internal.v1.CatalogOutcome;
import akin.internal.v1.CatalogState;
import akin.v1.AttributeSchema;
import com.google.protobuf.InvalidProtocolBufferException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The catalog: small enough to be held in memory and saved as one file. */
final class CatalogReplica implements Replica {
  private static final String FILE = "catalog";

  private final Path file;
  private volatile CatalogState state;
  private CatalogState saved;

  CatalogReplica(Path folder) throws IOException {
    Folders.prepare(folder);
    file = folder.resolve(FILE);
    state =
        Files.exists(file)
            ? read(folder)
            : CatalogState.newBuilder().setIndex(LogPosition.START.index()).build();
    saved = state;
  }

  private static CatalogState read(Path folder) throws IOException {
    return CatalogState.parseFrom(SmallFile.read(folder.resolve(FILE), FileKind.CATALOG));
  }

  CatalogState state() {
    return state;
  }

  @Override
  public byte[] apply(ByteBuffer command, LogPosition position) {
    CatalogState.Builder next =
        state.toBuilder().setTerm(position.term()).setIndex(position.index());
    boolean changed;
    try {
      changed = apply(CatalogCommand.parseFrom(command), next);
    } catch (InvalidProtocolBufferException e) {
      changed = false;
    }
    state = next.build();
    return CatalogOutcome.newBuilder().setChanged(changed).build().toByteArray();
  }

  private static boolean apply(CatalogCommand command, CatalogState.Builder catalog) {
    String name = command.getCreate().getCollection().getName();
    if (command.getPlace().getVersion() == Math.max(1, catalog.getShardMap().getVersion()) + 1) {
      catalog.setShardMap(command.getPlace());
      return true;
    }
    if (command.hasCreate() && !catalog.containsCollections(name)) {
      catalog.putCollections(name, command.getCreate());
      return true;
    }
    for (CatalogEntry entry : catalog.getCollectionsMap().values()) {
      if (command.hasRemove() && entry.getId() == command.getRemove()) {
        catalog.removeCollections(entry.getCollection().getName());
        return true;
      }
      if (command.hasExtend() && entry.getId() == command.getExtend().getCollectionId()) {
        return extend(entry, command.getExtend().getAttributesList(), catalog);
      }
    }
    return false;
  }

  /** Tells whether the schema now has the attributes. */
  private static boolean extend(
      CatalogEntry entry, List<AttributeSchema> added, CatalogState.Builder catalog) {
    Set<AttributeSchema> all =
        new LinkedHashSet<>(entry.getCollection().getSchema().getAttributesList());
    all.addAll(added);
    if (all.size() > Limits.ATTRIBUTES) {
      return false;
    }
    CatalogEntry.Builder next = entry.toBuilder();
    next.getCollectionBuilder().getSchemaBuilder().clearAttributes().addAllAttributes(all);
    catalog.putCollections(entry.getCollection().getName(), next.build());
    return true;
  }

  @Override
  public void pass(LogPosition position) {
    state = state.toBuilder().setTerm(position.term()).setIndex(position.index()).build();
  }

  @Override
  public void export(Path target) throws IOException {
    SmallFile.write(target.resolve(FILE), FileKind.CATALOG, state.toByteArray());
  }

  @Override
  public LogPosition verify(Path copy) throws IOException {
    return position(read(copy));
  }

  @Override
  public synchronized void replaceBy(Path copy) throws IOException {
    CatalogState copied = read(copy);
    SmallFile.write(file, FileKind.CATALOG, copied.toByteArray());
    state = copied;
    saved = copied;
  }

  /** It is served from memory, and written anew with each change. */
  @Override
  public void scrub() {}

  @Override
  public Optional<String> damage() {
    return Optional.empty();
  }

  @Override
  public LogPosition reached() {
    return position(state);
  }

  @Override
  public synchronized Store.Checkpoint checkpoint() throws IOException {
    CatalogState current = state;
    if (current.getIndex() > saved.getIndex()) {
      SmallFile.write(file, FileKind.CATALOG, current.toByteArray());
      saved = current;
    }
    return new Store.Checkpoint(position(saved), Set.of(file));
  }

  private static LogPosition position(CatalogState state) {
    return new LogPosition(state.getTerm(), state.getIndex());
  }

  @Override
  public void close() {}
}
