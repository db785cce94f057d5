package akin.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.engine.attribute.Attributes;
import akin.engine.search.Cutoff;
import akin.engine.search.Id;
import akin.engine.search.Nearest;
import akin.engine.search.Neighbor;
import akin.engine.search.RankingCursor;
import akin.engine.value.Value;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
  @TempDir Path folder;

  @Test
  void aViewOutlivesWritesMergesAndTheDrop() throws Exception {
    try (Store store = open(1)) {
      store.upsert(1, List.of(item("a", 1), item("b", 2)));
      store.flush();
      store.upsert(1, List.of(item("c", 3)));
      try (View view = store.view(1)) {
        store.upsert(1, List.of(item("a", 9), item("c", 9), item("d", 9)));
        store.flush();
        assertThat(store.merge(MergePolicy.IDLE, 0)).isTrue();
        store.drop(1);
        store.flush();

        assertThat(contents(view)).isEqualTo(Map.of("a", 1f, "b", 2f, "c", 3f));
        assertThat(segments()).isEmpty();
      }
    }
  }

  @Test
  void countsWhatWasReplacedAndDeleted() throws Exception {
    try (Store store = open(1)) {
      assertThat(store.upsert(1, List.of(item("a", 1), item("b", 1), item("a", 2)))).isEqualTo(1);
      store.flush();
      assertThat(store.upsert(1, List.of(item("b", 3), item("c", 3)))).isEqualTo(1);
      assertThat(store.delete(1, List.of(Id.of("a"), Id.of("c"), Id.of("c"), Id.of("z"))))
          .isEqualTo(2);
      assertThat(contents(store, 1)).isEqualTo(Map.of("b", 3f));
    }
  }

  /** Changes race with flushes and merges; then the store is abandoned, and replays its log. */
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void replayFromAnyCheckpointEndsInTheSameState(long seed) throws Exception {
    SplittableRandom random = new SplittableRandom(seed);
    List<StoredItem> log =
        IntStream.range(0, 4000)
            .mapToObj(i -> item("" + random.nextInt(300), random.nextInt(4) == 0 ? -1 : i))
            .toList();
    Map<String, Float> model = new HashMap<>();
    AtomicBoolean done = new AtomicBoolean();
    try (Store store = open(1);
        ExecutorService threads = Executors.newCachedThreadPool()) {
      Future<?> flushes =
          threads.submit(
              () -> {
                while (!done.get()) {
                  store.flush();
                }
                return null;
              });
      Future<?> merges =
          threads.submit(
              () -> {
                while (!done.get()) {
                  store.merge(MergePolicy.IDLE, 0);
                }
                return null;
              });
      try {
        for (int i = 0; i < log.size(); i++) {
          apply(store, log, i);
          float value = log.get(i).parts().getFirst().value().floats()[0];
          model.compute(log.get(i).id().toString(), (_, _) -> value < 0 ? null : value);
          assertThat(contents(store, 1)).isEqualTo(model);
        }
      } finally {
        done.set(true);
      }
      flushes.get();
      merges.get();
    }
    try (Store store = open(1)) {
      for (int i = (int) store.checkpoint().position().index() + 1; i < log.size(); i++) {
        apply(store, log, i);
      }
      assertThat(contents(store, 1)).isEqualTo(model);
    }
  }

  /** A negative value stands for a delete. */
  private static void apply(Store store, List<StoredItem> log, int index) throws Exception {
    StoredItem item = log.get(index);
    if (item.parts().getFirst().value().floats()[0] < 0) {
      store.delete(1, List.of(item.id()));
    } else {
      store.upsert(1, List.of(item));
    }
    store.reach(new LogPosition(1, index));
  }

  @Test
  void aDamagedSegmentIsNamedKeptAndNeverServed() throws Exception {
    Path segment;
    try (Store store = open(1, 2)) {
      store.upsert(1, List.of(item("a", 1)));
      store.flush();
      segment = Iterables.getOnlyElement(segments());
      store.upsert(2, List.of(item("b", 2)));
      store.reach(new LogPosition(1, 5));
      store.flush();
    }
    byte[] intact = Files.readAllBytes(segment);
    byte[] flipped = intact.clone();
    flipped[flipped.length / 2] ^= 1;
    Files.write(segment, flipped);
    Path stray = Files.writeString(folder.resolve("half-written.segment.tmp"), "stray");

    try (Store store = open()) {
      assertThatThrownBy(() -> store.view(1)).hasMessageContaining(segment + " is damaged");
      assertThat(contents(store, 2)).isEqualTo(Map.of("b", 2f));
      assertThat(stray).doesNotExist();

      assertThatThrownBy(() -> store.upsert(1, List.of(item("c", 3))))
          .isInstanceOf(CollectionUnavailableException.class);
      store.reach(new LogPosition(1, 6));
      store.flush();
      assertThat(store.checkpoint().position().index())
          .as("the entry that could not be applied stays in the log")
          .isEqualTo(5);
    }
    Files.write(segment, intact);
    try (Store store = open()) {
      assertThat(contents(store, 1)).isEqualTo(Map.of("a", 1f));
    }
  }

  @Test
  void segmentsWithoutAManifestAreNotTakenForAnEmptyStore() throws Exception {
    try (Store store = open(1)) {
      store.upsert(1, List.of(item("a", 1)));
      store.flush();
    }
    Files.delete(folder.resolve(Manifest.FILE));
    assertThatThrownBy(this::open).hasMessageContaining("manifest is damaged: it is missing");
    assertThat(segments()).hasSize(1);
  }

  @Test
  void upkeepLeavesOneSegment() throws Exception {
    try (Store store = open(1);
        Upkeep upkeep = new Upkeep(0)) {
      for (int i = 0; i < 5; i++) {
        store.upsert(1, List.of(item("" + i, i)));
        store.flush();
      }
      store.upsert(1, List.of(item("last", 5)));
      upkeep.add(store, () -> {});
      for (int i = 0; i < 600 && !isSettled(store); i++) {
        Thread.sleep(50);
      }
      try (View view = store.view(1)) {
        assertThat(view.segmentCount()).isEqualTo(1);
        assertThat(view.size()).isEqualTo(6);
      }
    }
  }

  @Test
  void indexesWaitForTheEndOfALoadOrForAQuery() throws Exception {
    try (Store store = open(1)) {
      for (int i = 0; i < 12; i++) {
        store.upsert(1, List.of(item("" + i % 10, i)));
        store.flush(true);
      }
      assertThat(store.merge(MergePolicy.BUSY, 0)).isFalse();
    }
    try (Store store = open()) {
      assertThat(isSettled(store)).isFalse();
      try (View view = store.view(1)) {
        RankingCursor cursor =
            view.rank(new LocalQuery(0, new float[1], null)).open(null, Cutoff.NONE, 1);
        assertThat(Nearest.find(cursor, 1, Cutoff.NONE, () -> {}))
            .containsExactly(new Neighbor(2, Id.of("2")));
      }
      assertThat(store.merge(MergePolicy.BUSY, 0)).isTrue();
      assertThat(isSettled(store)).isTrue();
      assertThat(contents(store, 1)).hasSize(10).containsEntry("1", 11f);
    }
  }

  private static boolean isSettled(Store store) throws Exception {
    try (View view = store.view(1)) {
      return view.isSettled();
    }
  }

  private Store open(long... collections) throws IOException {
    Store store = Store.open(folder, new SchemaPool());
    for (long collection : collections) {
      store.define(collection, Schema.of(new Feature("v", 1, "l2")));
    }
    return store;
  }

  private List<Path> segments() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(Segment.SUFFIX)).toList();
    }
  }

  private static StoredItem item(String id, float value) {
    return new StoredItem(
        Id.of(id),
        List.of(new StoredItem.Part(0, Value.of(value))),
        Attributes.EMPTY,
        id.getBytes(UTF_8));
  }

  private static Map<String, Float> contents(Store store, long collection) throws Exception {
    try (View view = store.view(collection)) {
      return contents(view);
    }
  }

  private static Map<String, Float> contents(View view) {
    return ImmutableList.copyOf(view.list(null, null, View.Detail.WHOLE, () -> {})).stream()
        .collect(
            Collectors.toMap(
                item -> new String(item.payload(), UTF_8),
                item -> item.parts().getFirst().value().floats()[0]));
  }
}
