package akin.engine.power;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.engine.attribute.Attributes;
import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.Nearest;
import akin.engine.search.Neighbor;
import akin.engine.search.RankingCursor;
import akin.engine.store.CollectionUnavailableException;
import akin.engine.store.Feature;
import akin.engine.store.LocalQuery;
import akin.engine.store.LogPosition;
import akin.engine.store.Schema;
import akin.engine.store.Store;
import akin.engine.store.StoredItem;
import akin.engine.store.View;
import akin.engine.value.Value;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A seeded log of changes to a shard, and a brute-force model of where it ends. */
public final class History {
  public static final int LENGTH = 120;

  /** One collection lasts, one is dropped, and one is defined late. */
  private static final long LASTING = 1;

  private static final long DROPPED = 2;
  private static final long LATE = 3;

  private sealed interface Entry {}

  private record Define(long collection) implements Entry {}

  private record Drop(long collection) implements Entry {}

  private record Upsert(long collection, List<StoredItem> items) implements Entry {}

  private record Delete(long collection, Id id) implements Entry {}

  private final SplittableRandom random;
  private final List<Entry> log = new ArrayList<>();
  private final Map<Long, Map<Id, StoredItem>> model = new HashMap<>();

  public History(long seed) {
    random = new SplittableRandom(seed);
    for (int index = 0; index < LENGTH; index++) {
      Entry entry =
          switch (index) {
            case 0 -> new Define(LASTING);
            case 1 -> new Define(DROPPED);
            case 45 -> new Define(LATE);
            case 55 -> new Drop(DROPPED);
            default -> change(random.nextInt(3) > 0 ? LASTING : index < 46 ? DROPPED : LATE);
          };
      log.add(entry);
      switch (entry) {
        case Define(long c) -> model.put(c, new TreeMap<>());
        case Drop(long c) -> model.remove(c);
        case Upsert(long c, List<StoredItem> items) ->
            items.forEach(item -> model.get(c).put(item.id(), item));
        case Delete(long c, Id id) -> model.get(c).remove(id);
      }
    }
  }

  /** Most ids are written once or twice, so that later entries do not make up for a lost one. */
  private Entry change(long collection) {
    Stream<Id> ids = Stream.generate(() -> Id.of("" + random.nextInt(200)));
    return random.nextInt(4) == 0
        ? new Delete(collection, ids.findFirst().orElseThrow())
        : new Upsert(collection, ids.limit(4).map(this::item).toList());
  }

  private StoredItem item(Id id) {
    return new StoredItem(
        id,
        List.of(new StoredItem.Part(0, Value.of((float) random.nextInt(9), random.nextInt(9)))),
        Attributes.EMPTY,
        ("" + random.nextLong()).getBytes(UTF_8));
  }

  /** Applies the entries that a store has not reached, up to an index or the end of the log. */
  public void apply(Store store, long last) {
    for (int i = (int) store.reached().index() + 1; i <= Math.min(last, LENGTH - 1); i++) {
      try {
        switch (log.get(i)) {
          case Define(long c) -> store.define(c, Schema.of(new Feature("v", 2, "l2")));
          case Drop(long c) -> store.drop(c);
          case Upsert(long c, List<StoredItem> items) -> store.upsert(c, items);
          case Delete(long c, Id id) -> store.delete(c, List.of(id));
        }
      } catch (CollectionUnavailableException refused) {
        // As on a replica, a refused entry is passed.
      }
      store.reach(new LogPosition(1, i));
    }
  }

  /** Applies the rest of the log, and holds every item and some searches to the model. */
  public void finishAndCheck(Store store) throws CollectionUnavailableException {
    assertThat(store.damage()).isEmpty();
    apply(store, LENGTH);
    assertThatThrownBy(() -> store.view(DROPPED)).hasMessage("no such collection");
    for (Map.Entry<Long, Map<Id, StoredItem>> collection : model.entrySet()) {
      List<StoredItem> items = List.copyOf(collection.getValue().values());
      try (View view = store.view(collection.getKey())) {
        assertThat(describe(Streams.stream(view.list(null, null, View.Detail.WHOLE, () -> {}))))
            .isEqualTo(describe(items.stream()));
        for (float[] query : new float[][] {{0, 0}, {4, 7}}) {
          RankingCursor cursor =
              view.rank(new LocalQuery(0, query, null)).open(null, Cutoff.NONE, 10);
          assertThat(Nearest.find(cursor, 10, Cutoff.NONE, () -> {}))
              .isEqualTo(bruteForce(items, query, 10));
        }
      }
    }
  }

  private static List<Neighbor> bruteForce(List<StoredItem> items, float[] query, int k) {
    List<Neighbor> all = new ArrayList<>();
    for (StoredItem item : items) {
      double x = vector(item)[0] - query[0];
      double y = vector(item)[1] - query[1];
      all.add(new Neighbor(Math.sqrt(x * x + y * y), item.id()));
    }
    all.sort(Comparator.comparingDouble(Neighbor::distance).thenComparing(Neighbor::id));
    return all.subList(0, Math.min(k, all.size()));
  }

  private static List<String> describe(Stream<StoredItem> items) {
    return items
        .map(item -> item.id() + Arrays.toString(vector(item)) + new String(item.payload(), UTF_8))
        .toList();
  }

  private static float[] vector(StoredItem item) {
    return item.parts().getFirst().value().floats();
  }
}
