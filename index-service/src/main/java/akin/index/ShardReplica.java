package akin.index;

import akin.common.Wire;
import akin.engine.search.Id;
import akin.engine.store.CollectionUnavailableException;
import akin.engine.store.LogPosition;
import akin.engine.store.Schema;
import akin.engine.store.SchemaPool;
import akin.engine.store.Store;
import akin.engine.store.Upkeep;
import akin.index.raft.Replica;
import akin.internal.v1.ShardCommand;
import akin.internal.v1.ShardOutcome;
import akin.internal.v1.Verdict;
import akin.v1.CollectionSchema;
import com.google.protobuf.InvalidProtocolBufferException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Applies a shard's log to its {@link Store}. */
final class ShardReplica implements Replica {
  private final SchemaPool schemas;
  private final Upkeep upkeep;
  private final Runnable onCheckpoint;
  private volatile Store store;

  ShardReplica(Path folder, SchemaPool schemas, Upkeep upkeep, Runnable onCheckpoint)
      throws IOException {
    this.schemas = schemas;
    this.upkeep = upkeep;
    this.onCheckpoint = onCheckpoint;
    this.store = Store.open(folder, schemas);
    upkeep.add(store, onCheckpoint);
  }

  Store store() {
    return store;
  }

  @Override
  public byte[] apply(ByteBuffer command, LogPosition position) {
    ShardOutcome.Builder outcome = ShardOutcome.newBuilder();
    try {
      ShardCommand change = ShardCommand.parseFrom(command);
      if (change.getTerm() != 0 && change.getTerm() != position.term()) {
        outcome.setVerdict(Verdict.VERDICT_OUTDATED);
      } else {
        outcome.setCount(apply(change)).setVerdict(Verdict.VERDICT_APPLIED);
      }
    } catch (CollectionUnavailableException e) {
      outcome.setVerdict(verdict(e.reason())).setProblem(String.valueOf(e.getMessage()));
    } catch (InvalidProtocolBufferException | IllegalArgumentException e) {
      outcome.setVerdict(Verdict.VERDICT_INVALID).setProblem(String.valueOf(e.getMessage()));
    }
    store.reach(position);
    return outcome.build().toByteArray();
  }

  private int apply(ShardCommand command) throws CollectionUnavailableException {
    long collection = command.getCollectionId();
    switch (command.getChangeCase()) {
      case UPSERT -> {
        return store.upsert(
            collection,
            command.getUpsert().getRecordsList().stream().map(Records::toItem).toList());
      }
      case DELETE -> {
        return store.delete(
            collection, command.getDelete().getIdsList().stream().map(Id::of).toList());
      }
      case DEFINE -> store.define(collection, schema(command.getDefine()));
      case DROP -> store.drop(collection);
      case CHANGE_NOT_SET -> throw new IllegalArgumentException("the command is empty");
    }
    return 0;
  }

  /**
   * A schema is checked before it is logged, so a failure here means that a plug-in has gone. To go
   * on without the collection would lose its logged writes.
   */
  private static Schema schema(CollectionSchema logged) {
    try {
      return Wire.schema(logged);
    } catch (IllegalArgumentException e) {
      throw new IllegalStateException("cannot open stored " + e.getMessage(), e);
    }
  }

  private static Verdict verdict(CollectionUnavailableException.Reason reason) {
    return switch (reason) {
      case UNKNOWN -> Verdict.VERDICT_UNDEFINED;
      case DROPPED -> Verdict.VERDICT_DROPPED;
      case DAMAGED, CLOSED -> Verdict.VERDICT_DAMAGED;
    };
  }

  @Override
  public void pass(LogPosition position) {
    store.reach(position);
  }

  @Override
  public void export(Path target) throws IOException {
    store.export(target);
  }

  @Override
  public LogPosition verify(Path copy) throws IOException {
    return Store.verify(copy);
  }

  @Override
  public void replaceBy(Path copy) throws IOException {
    Store old = store;
    store = old.replaceBy(copy, schemas);
    upkeep.add(store, onCheckpoint);
    old.close();
  }

  @Override
  public List<String> scrub() throws IOException {
    return store.scrub();
  }

  @Override
  public Optional<String> damage() {
    return store.damage();
  }

  @Override
  public LogPosition reached() {
    return store.reached();
  }

  @Override
  public Store.Checkpoint checkpoint() {
    return store.checkpoint();
  }

  @Override
  public void close() {
    store.close();
  }
}
