package akin.index;

import akin.common.Limits;
import akin.internal.v1.AliasChange;
import akin.internal.v1.CatalogCommand;
import akin.internal.v1.CatalogEntry;
import akin.internal.v1.CatalogOutcome;
import akin.internal.v1.CatalogState;
import akin.internal.v1.Publication;
import akin.internal.v1.ShardMap;
import akin.v1.AttributeSchema;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.FormatMethod;
import io.grpc.Status;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Applies one command to the catalog. Every replica must come to the same state and outcome, so
 * nothing here depends on the order of a map, and a refusal comes before any change.
 */
final class CatalogChange {
  private final CatalogState.Builder catalog;
  private final CatalogOutcome.Builder outcome = CatalogOutcome.newBuilder();

  private CatalogChange(CatalogState.Builder catalog) {
    this.catalog = catalog;
  }

  static CatalogOutcome apply(CatalogCommand command, CatalogState.Builder catalog) {
    CatalogChange change = new CatalogChange(catalog);
    return change.outcome.setChanged(change.apply(command)).build();
  }

  private boolean apply(CatalogCommand command) {
    return switch (command.getChangeCase()) {
      case PLACE -> place(command.getPlace());
      case CREATE -> isFree(name(command.getCreate())) && put(command.getCreate().toBuilder());
      case REMOVE -> change(command.getRemove(), this::remove);
      case EXTEND ->
          change(
              command.getExtend().getCollectionId(),
              entry -> extend(entry, command.getExtend().getAttributesList()));
      case ALIAS ->
          command.getAlias().getTarget().isEmpty()
              ? removeAlias(command.getAlias().getName())
              : setAlias(command.getAlias().getName(), command.getAlias().getTarget());
      case RETIRE -> change(command.getRetire(), this::retire);
      case ABANDON -> change(command.getAbandon(), entry -> entry.getRestoring() && retire(entry));
      case PUBLISH -> publish(command.getPublish());
      case CHANGE_NOT_SET -> false;
    };
  }

  private boolean place(ShardMap map) {
    boolean next = map.getVersion() == Math.max(1, catalog.getShardMap().getVersion()) + 1;
    if (next) {
      catalog.setShardMap(map);
    }
    return next;
  }

  private boolean isFree(String name) {
    if (catalog.containsAliases(name)) {
      return refuse(
          Status.Code.ALREADY_EXISTS,
          "\"%s\" already exists, as an alias of collection \"%s\"",
          name,
          catalog.getAliasesOrThrow(name));
    }
    return !catalog.containsCollections(name)
        || refuse(Status.Code.ALREADY_EXISTS, "collection \"%s\" already exists", name);
  }

  private boolean remove(CatalogEntry entry) {
    catalog.removeCollections(name(entry));
    return true;
  }

  /** Tells whether the schema now has the attributes. */
  private boolean extend(CatalogEntry entry, List<AttributeSchema> added) {
    Set<AttributeSchema> all =
        new LinkedHashSet<>(entry.getCollection().getSchema().getAttributesList());
    all.addAll(added);
    CatalogEntry.Builder next = entry.toBuilder();
    next.getCollectionBuilder().getSchemaBuilder().clearAttributes().addAllAttributes(all);
    return all.size() <= Limits.ATTRIBUTES && put(next);
  }

  private boolean setAlias(String alias, String target) {
    CatalogEntry entry =
        catalog.getCollectionsMap().get(catalog.getAliasesOrDefault(target, target));
    if (entry == null) {
      return refuse(Status.Code.NOT_FOUND, "there is no collection \"%s\"", target);
    }
    if (entry.getRestoring() || entry.getDropping()) {
      return refuse(
          Status.Code.FAILED_PRECONDITION,
          "collection \"%s\" is not whole: its %s has not ended",
          target,
          entry.getDropping() ? "drop" : "restore");
    }
    if (catalog.containsCollections(alias)) {
      return refuse(
          Status.Code.ALREADY_EXISTS, "\"%s\" is a collection, so it cannot be an alias", alias);
    }
    catalog.putAliases(alias, name(entry));
    return true;
  }

  private boolean removeAlias(String alias) {
    if (!catalog.containsAliases(alias)) {
      return refuse(Status.Code.NOT_FOUND, "there is no alias \"%s\"", alias);
    }
    catalog.removeAliases(alias);
    return true;
  }

  /** A drop begins with this, so that no alias can come between its check and its end. */
  private boolean retire(CatalogEntry entry) {
    Set<String> aliases = Maps.filterValues(catalog.getAliasesMap(), name(entry)::equals).keySet();
    return aliases.isEmpty()
        ? put(entry.toBuilder().setDropping(true))
        : refuse(
            Status.Code.FAILED_PRECONDITION,
            "collection \"%s\" has the alias \"%s\"; switch or delete that first",
            name(entry),
            Collections.min(aliases));
  }

  private boolean publish(Publication restore) {
    Set<Long> ids = Set.copyOf(restore.getCollectionIdsList());
    List<CatalogEntry> entries =
        catalog.getCollectionsMap().values().stream()
            .filter(entry -> ids.contains(entry.getId()) && !entry.getDropping())
            .toList();
    if (entries.size() < ids.size()) {
      return refuse(Status.Code.NOT_FOUND, "a collection was dropped during its restore");
    }
    entries.forEach(entry -> put(entry.toBuilder().setRestoring(false)));
    for (AliasChange alias : restore.getAliasesList()) {
      if (catalog.containsAliases(alias.getName())
          || catalog.containsCollections(alias.getName())) {
        outcome.addTakenAliases(alias.getName());
      } else {
        catalog.putAliases(alias.getName(), alias.getTarget());
      }
    }
    return true;
  }

  private boolean change(long id, Predicate<CatalogEntry> change) {
    return catalog.getCollectionsMap().values().stream()
        .filter(entry -> entry.getId() == id)
        .findAny()
        .filter(change)
        .isPresent();
  }

  private boolean put(CatalogEntry.Builder entry) {
    catalog.putCollections(entry.getCollection().getName(), entry.build());
    return true;
  }

  private static String name(CatalogEntry entry) {
    return entry.getCollection().getName();
  }

  @FormatMethod
  private boolean refuse(Status.Code code, String format, Object... arguments) {
    outcome.setCode(code.value()).setRefusal(format.formatted(arguments));
    return false;
  }
}
