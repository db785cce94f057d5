package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.common.Limits;
import akin.common.Outbound;
import akin.internal.v1.AliasChange;
import akin.internal.v1.CatalogCommand;
import akin.internal.v1.CatalogEntry;
import akin.internal.v1.CatalogOutcome;
import akin.internal.v1.CatalogServiceGrpc;
import akin.internal.v1.ChangeCatalogRequest;
import akin.internal.v1.FindCollectionRequest;
import akin.internal.v1.FindCollectionResponse;
import akin.internal.v1.ListNamesRequest;
import akin.internal.v1.ListNamesResponse;
import akin.internal.v1.NewAttributes;
import akin.internal.v1.Publication;
import akin.router.cluster.Cluster;
import akin.v1.AttributeSchema;
import akin.v1.AttributeValue;
import akin.v1.Collection;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Multimap;
import com.google.common.collect.TreeMultimap;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.prometheus.client.cache.caffeine.CacheMetricsCollector;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The router's client of the catalog, with a cache.
 *
 * <p>A cached entry never needs to expire: a name passes to another collection only after every
 * shard has dropped the old one, so a call that uses the old entry fails, and is then tried again.
 * So does one that names an attribute which the entry does not know yet. An alias can move at any
 * time, so each call asks the catalog where it points.
 */
@Singleton
final class Catalog {
  private static final long CACHE_BYTES = 64 << 20;

  /** Work on a collection that has no effect if it fails with NOT_FOUND or INVALID_ARGUMENT. */
  interface Use {
    void on(KnownCollection collection) throws InterruptedException;
  }

  /** A collection and its aliases, in order. */
  record Listed(KnownCollection collection, List<String> aliases) {}

  private final Cluster cluster;
  private final Cache<String, KnownCollection> cache =
      Caffeine.newBuilder()
          .maximumWeight(CACHE_BYTES)
          .weigher(
              (String _, KnownCollection known) ->
                  1024 + 3 * known.description().getSerializedSize())
          .recordStats()
          .build();

  @Inject
  Catalog(Cluster cluster, CacheMetricsCollector cacheMetrics) {
    this.cluster = cluster;
    cacheMetrics.addCache("collections", cache);
  }

  /**
   * Runs work on the cached collection and, if that turns out to be outdated, on the current one,
   * unless it has begun to answer.
   */
  void use(String name, boolean stale, Outbound<?> responses, Use work)
      throws InterruptedException {
    KnownCollection cached = cache.getIfPresent(name);
    if (cached == null || !cached.name().equals(name)) {
      cached = current(name, stale);
    }
    try {
      work.on(cached);
    } catch (StatusRuntimeException e) {
      Status.Code code = e.getStatus().getCode();
      KnownCollection current =
          code == Status.Code.NOT_FOUND || code == Status.Code.INVALID_ARGUMENT
              ? current(name, stale)
              : cached;
      if (current.equals(cached) || responses.isUsed()) {
        throw e;
      }
      work.on(current);
    }
  }

  /** Asks the catalog for a collection, and fails if there is none. */
  KnownCollection current(String name) {
    return current(name, false);
  }

  /** With {@code stale}, any replica of the catalog may answer. */
  KnownCollection current(String name, boolean stale) {
    KnownCollection collection = existing(name, stale);
    if (collection.isRestoring()) {
      throw Errors.of(
          Status.FAILED_PRECONDITION,
          "collection \"%s\" is not whole; wait for its restore or, if that has failed, drop it",
          name);
    }
    return collection;
  }

  private KnownCollection existing(String name, boolean stale) {
    if (name.isEmpty()) {
      throw invalid("name a collection");
    }
    return find(name, stale)
        .orElseThrow(
            () -> Errors.of(Status.NOT_FOUND, "there is no collection %s", Errors.quote(name)));
  }

  /** Also finds one that is restoring, which is never cached. */
  Optional<KnownCollection> find(String name, boolean stale) {
    KnownCollection cached = cache.getIfPresent(name);
    FindCollectionRequest request =
        FindCollectionRequest.newBuilder()
            .setName(name)
            .setStale(stale)
            .setCachedId(cached == null ? 0 : cached.id())
            .setCachedAttributes(cached == null ? 0 : cached.attributes().size())
            .build();
    FindCollectionResponse response =
        cluster.read(
            cluster.catalog(),
            channel -> CatalogServiceGrpc.newBlockingV2Stub(channel).findCollection(request));
    if (!response.hasEntry()) {
      cache.invalidate(name);
      return Optional.empty();
    }
    if (cached != null && !response.getEntry().hasCollection()) {
      return Optional.of(cached);
    }
    KnownCollection found = new KnownCollection(response.getEntry());
    if (found.isRestoring()) {
      cache.invalidate(name);
    } else {
      cache.put(name, found);
    }
    return Optional.of(found);
  }

  /** Returns all collections in name order, looking each up only when the stream gets to it. */
  Stream<Listed> list() {
    ListNamesResponse names =
        cluster.read(
            cluster.catalog(),
            channel ->
                CatalogServiceGrpc.newBlockingV2Stub(channel)
                    .listNames(ListNamesRequest.getDefaultInstance()));
    Multimap<String, String> aliases = TreeMultimap.create();
    names.getAliasesMap().forEach((alias, name) -> aliases.put(name, alias));
    return names.getNamesList().stream()
        .flatMap(name -> find(name, false).filter(found -> found.name().equals(name)).stream())
        .map(found -> new Listed(found, List.copyOf(aliases.get(found.name()))));
  }

  /** Returns each collection that is named once; without names, all that are whole. */
  List<Listed> choose(List<String> names) {
    Map<Long, Listed> chosen = new LinkedHashMap<>();
    for (String name : new LinkedHashSet<>(names)) {
      KnownCollection collection = current(name);
      chosen.put(collection.id(), new Listed(collection, List.of()));
    }
    list()
        .filter(
            each ->
                names.isEmpty()
                    ? !each.collection().isRestoring()
                    : chosen.containsKey(each.collection().id()))
        .forEachOrdered(each -> chosen.put(each.collection().id(), each));
    return List.copyOf(chosen.values());
  }

  /** Gives a new collection its id. */
  static KnownCollection draft(Collection collection, boolean restoring) {
    // The low half of a random UUID has 62 random bits, and is never 0.
    return new KnownCollection(
        CatalogEntry.newBuilder()
            .setId(UUID.randomUUID().getLeastSignificantBits())
            .setCollection(collection)
            .setRestoring(restoring)
            .build());
  }

  void create(KnownCollection draft) {
    change(CatalogCommand.newBuilder().setCreate(draft.entry()).build());
  }

  /** Ends a restore, and returns the aliases whose names were taken. */
  List<String> publish(Publication restore) {
    return commit(CatalogCommand.newBuilder().setPublish(restore).build()).getTakenAliasesList();
  }

  /** An empty target removes the alias. */
  void alias(String alias, String target) {
    change(
        CatalogCommand.newBuilder()
            .setAlias(AliasChange.newBuilder().setName(alias).setTarget(target))
            .build());
  }

  /** Adds to a schema the attributes that it lacks, before items with them are written. */
  void learn(KnownCollection collection, List<Map<String, AttributeValue>> attributes) {
    Set<AttributeSchema> unknown = new LinkedHashSet<>();
    attributes.forEach(
        item -> item.forEach((name, value) -> unknown.add(AttributeSchemas.of(name, value))));
    unknown.removeIf(collection::knows);
    NewAttributes.Builder added = NewAttributes.newBuilder().setCollectionId(collection.id());
    boolean fits =
        unknown.isEmpty()
            || (unknown.size() <= Limits.ATTRIBUTES
                && change(
                    CatalogCommand.newBuilder()
                        .setExtend(added.addAllAttributes(unknown))
                        .build()));
    // If the collection has been dropped, the write will say so.
    if (!fits && existing(collection.name(), false).id() == collection.id()) {
      throw invalid(
          "collection \"%s\" would have more than the limit of %d attributes, with %s; put changing names into the values of one",
          collection.name(), Limits.ATTRIBUTES, Errors.quote(unknown.iterator().next().getName()));
    }
  }

  /** Begins to drop a collection, which must have no alias and can then get none. */
  KnownCollection retire(String name) {
    KnownCollection collection = existing(name, false);
    if (!collection.name().equals(name)) {
      throw Errors.of(
          Status.FAILED_PRECONDITION,
          "\"%s\" is an alias of collection \"%s\"; delete the alias, or drop that by its own name",
          name,
          collection.name());
    }
    change(CatalogCommand.newBuilder().setRetire(collection.id()).build());
    return collection;
  }

  /** Begins to drop a collection if it is still restoring, and tells whether it was. */
  boolean abandon(KnownCollection collection) {
    return change(CatalogCommand.newBuilder().setAbandon(collection.id()).build());
  }

  /** Frees the name of a collection that every shard has dropped. */
  void remove(KnownCollection collection) {
    change(CatalogCommand.newBuilder().setRemove(collection.id()).build());
    cache.invalidate(collection.name());
  }

  private boolean change(CatalogCommand command) {
    return commit(command).getChanged();
  }

  /** Throws the catalog's refusal, if it gives one. */
  private CatalogOutcome commit(CatalogCommand command) {
    ChangeCatalogRequest.Builder request = ChangeCatalogRequest.newBuilder().setCommand(command);
    CatalogOutcome outcome =
        cluster
            .write(
                cluster.catalog(),
                (channel, id) ->
                    CatalogServiceGrpc.newBlockingV2Stub(channel)
                        .changeCatalog(request.setWriteId(id).build()))
            .getOutcome();
    if (outcome.getCode() != 0) {
      throw Errors.of(Status.fromCodeValue(outcome.getCode()), "%s", outcome.getRefusal());
    }
    return outcome;
  }
}
