package akin.router;

import static akin.common.Errors.invalid;
import static java.util.Objects.requireNonNull;

import akin.common.Errors;
import akin.common.Inbound;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.Publication;
import akin.v1.BackupPiece;
import akin.v1.Collection;
import akin.v1.RestoreRequest;
import akin.v1.RestoreResponse;
import akin.v1.SavedCollection;
import akin.v1.SavedItems;
import com.google.common.collect.Lists;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One restore. Its collections hold their names from the start, but are marked as restoring until
 * one last command of the catalog. So whatever fails, none passes for whole.
 */
final class Restore {
  private static final Logger LOG = LoggerFactory.getLogger(Restore.class);

  /** The collections and aliases that the last command can name, within one log entry. */
  private static final int MAX_NAMES = 10_000;

  private final Catalog catalog;
  private final ShardReads reads;
  private final ShardWrites writes;
  private final Map<String, KnownCollection> collections = new LinkedHashMap<>();
  private final Map<String, Long> counts = new HashMap<>();
  private final Publication.Builder publication = Publication.newBuilder();

  @Inject
  Restore(Catalog catalog, ShardReads reads, ShardWrites writes) {
    this.catalog = catalog;
    this.reads = reads;
    this.writes = writes;
  }

  RestoreResponse run(Inbound<RestoreRequest> requests) throws InterruptedException {
    BackupPiece piece = next(requests);
    for (; piece.hasCollection(); piece = next(requests)) {
      plan(piece.getCollection());
    }
    try {
      collections.values().forEach(catalog::create);
      for (; piece.hasItems(); piece = next(requests)) {
        store(piece.getItems());
      }
      checkWhole(piece);
      return RestoreResponse.newBuilder()
          .addAllTakenAliases(catalog.publish(publication.build()))
          .build();
    } catch (RuntimeException | InterruptedException e) {
      // The call may have been cancelled.
      Context.current().fork().run(this::undo);
      throw e;
    }
  }

  private static BackupPiece next(Inbound<RestoreRequest> requests) throws InterruptedException {
    RestoreRequest request = requests.next();
    if (request == null) {
      throw invalid("the backup ends before its total");
    }
    return request.getPiece();
  }

  private void plan(SavedCollection saved) {
    Collection collection = Definitions.restored(saved.getCollection());
    String name = collection.getName();
    if (collections.containsKey(name)) {
      throw invalid("two collections are to be restored as \"%s\"", name);
    }
    Optional<KnownCollection> present = catalog.find(name, false);
    if (present.isPresent()) {
      throw Errors.of(
          Status.ALREADY_EXISTS,
          "\"%s\" already exists%s; drop it, or restore under another name",
          name,
          present.get().isRestoring() ? ", from a restore that is under way or has failed" : "");
    }
    KnownCollection planned = Catalog.draft(collection, true);
    collections.put(name, planned);
    publication.addCollectionIds(planned.id());
    for (String alias : saved.getAliasesList()) {
      Definitions.checkName("alias", alias);
      publication.addAliasesBuilder().setName(alias).setTarget(name);
    }
    if (collections.size() + publication.getAliasesCount() > MAX_NAMES) {
      throw invalid("the limit is %d collections and aliases; restore them in parts", MAX_NAMES);
    }
  }

  private void store(SavedItems items) {
    KnownCollection collection = collections.get(items.getCollection());
    if (collection == null) {
      throw invalid("items came without their collection %s", Errors.quote(items.getCollection()));
    }
    List<ItemRecord> records = SavedRecords.checked(collection, items);
    // Items may have got new attributes after their schema was saved.
    catalog.learn(collection, Lists.transform(records, ItemRecord::getAttributesMap));
    var _ = writes.upsert(collection, records);
    counts.merge(collection.name(), (long) records.size(), Long::sum);
  }

  private void checkWhole(BackupPiece last) {
    long sent = counts.values().stream().mapToLong(Long::longValue).sum();
    if (!last.hasTotal() || last.getTotal() != sent) {
      throw invalid("the backup's %d items must be followed by that total", sent);
    }
    counts.forEach(
        (name, count) -> {
          long stored = reads.stats(requireNonNull(collections.get(name))).getItemCount();
          if (stored != count) {
            throw invalid("the %d items of collection \"%s\" have %d ids", count, name, stored);
          }
        });
  }

  /** Leaves alone what was published, in case only the reply to that was lost. */
  private void undo() {
    try {
      for (KnownCollection collection : collections.values()) {
        if (catalog.abandon(collection)) {
          writes.drop(collection);
          catalog.remove(collection);
        }
      }
    } catch (StatusRuntimeException e) {
      LOG.warn("A failed restore has left collections to be dropped: {}", e.getMessage());
    }
  }
}
