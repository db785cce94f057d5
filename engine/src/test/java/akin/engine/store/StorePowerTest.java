package akin.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import akin.engine.power.History;
import akin.engine.power.PowerCuts;
import akin.engine.power.Scenario;
import com.google.common.io.MoreFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A store loses power at each step of its creation, its flushes, its merges and an export. */
class StorePowerTest {
  @TempDir Path scratch;

  static LongStream seeds() {
    return LongStream.range(0, 1 + Long.getLong("akin.seeds", 0) / 50);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theLogFromTheCheckpointMakesItWhole(long seed) throws Exception {
    History history = new History(seed);
    assertThat(PowerCuts.survive(scratch, seed, () -> new StoreLife(history))).isEmpty();
  }

  private static final class StoreLife implements Scenario {
    private final History history;
    private Runnable writer = () -> {};

    StoreLife(History history) {
      this.history = history;
    }

    @Override
    public void run(Path root, LongConsumer promise) throws Exception {
      try (Store store = Store.open(root.resolve("new/store"), new SchemaPool())) {
        history.apply(store, 20);
        store.flush(true);
        promise.accept(store.checkpoint().position().index());
        history.apply(store, 40);
        store.flush();
        promise.accept(store.checkpoint().position().index());

        // From here on, manifests hold parts of entries that are later than their positions.
        history.apply(store, 50);
        assertThat(store.merge(MergePolicy.IDLE, 0)).isTrue();
        history.apply(store, 60);
        writer = () -> history.apply(store, store.reached().index() + 1);
        store.flush();
        promise.accept(store.checkpoint().position().index());
        writer = () -> {};

        Path copy = Files.createDirectory(root.resolve("copy"));
        store.export(copy);
        assertThat(store.merge(MergePolicy.IDLE, 0)).isTrue();
        assertThat(Store.verify(copy).index()).isEqualTo(60);
      }
    }

    @Override
    public void meanwhile() {
      writer.run();
    }

    @Override
    public long recover(Path root) throws Exception {
      Path folder = root.resolve("new/store");
      try (Store store = Store.open(folder, new SchemaPool())) {
        history.finishAndCheck(store);
        assertThat(MoreFiles.listFiles(folder)).hasSameElementsAs(store.checkpoint().files());
        return store.checkpoint().position().index();
      }
    }
  }
}
