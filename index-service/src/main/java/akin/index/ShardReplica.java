package akin.index;

import akin.common.Wire;
import akin.engine.search.Id;
import akin.engine.store.CollectionUnavailableException;
import akin.engine.store.LogPosition;
import akin.engine.store.Schema;
import akin.engine.store.Store;
import akin.index.raft.Replica;
import akin.internal.v1.ShardCommand;
import akin.internal.v1.ShardOutcome;
import akin.internal.v1.Verdict;
import akin.v1.CollectionSchema;
import com.google.protobuf.InvalidProtocolBufferException;
import java.nio.ByteBuffer;

/** Applies a shard's log to its {@link Store}. */
final class ShardReplica implements Replica {
  private final Store store;

  ShardReplica(Store store) {
    this.store = store;
  }

  Store store() {
    return store;
  }

  @Override
  public byte[] apply(ByteBuffer command, LogPosition position) {
    ShardOutcome.Builder outcome = ShardOutcome.newBuilder();
    try {
      outcome.setCount(apply(ShardCommand.parseFrom(command))).setVerdict(Verdict.VERDICT_APPLIED);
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
      case DAMAGED -> Verdict.VERDICT_DAMAGED;
    };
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
