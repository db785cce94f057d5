package akin.index;

import akin.engine.file.DamagedFileException;
import akin.engine.file.FileKind;
import akin.engine.file.SmallFile;
import akin.engine.store.LogPosition;
import akin.engine.store.Store;
import akin.index.raft.Replica;
import akin.internal.v1.CatalogCommand;
import akin.internal.v1.CatalogOutcome;
import akin.internal.v1.CatalogState;
import com.google.protobuf.InvalidProtocolBufferException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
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
    CatalogOutcome outcome;
    try {
      outcome = CatalogChange.apply(CatalogCommand.parseFrom(command), next);
    } catch (InvalidProtocolBufferException e) {
      outcome = CatalogOutcome.getDefaultInstance();
    }
    state = next.build();
    return outcome.toByteArray();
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

  /** It is served from memory, so a damaged file is just written anew. */
  @Override
  public synchronized List<String> scrub() throws IOException {
    try {
      if (saved.getIndex() > LogPosition.START.index()) {
        var _ = SmallFile.read(file, FileKind.CATALOG);
      }
      return List.of();
    } catch (DamagedFileException e) {
      SmallFile.write(file, FileKind.CATALOG, saved.toByteArray());
      return List.of(e.getMessage() + "; it has been written anew");
    }
  }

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
