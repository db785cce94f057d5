package akin.engine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.engine.power.History;
import akin.engine.power.Step;
import akin.engine.power.WatchedFolder;
import akin.engine.search.Id;
import akin.engine.value.Value;
import com.google.common.io.MoreFiles;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** One job on a store is held at each of its steps while another runs, or fails there. */
class StoreRaceTest {
  enum Job {
    FLUSH,
    MERGE,
    REPLACE,
    SCRUB,
    /** A byte flips in each segment, and a scrub finds it. */
    CONDEMN
  }

  private interface Action {
    void run() throws IOException;
  }

  private final History history = new History(0);
  @TempDir Path scratch;
  private WatchedFolder disk;
  private Path folder;
  private Path copy;
  private Store old;
  private volatile Store current;

  /** Makes a store with segments and buffers, and a later copy that shares a segment with it. */
  private void start() throws IOException {
    disk = new WatchedFolder(Files.createTempDirectory(scratch, "disk"));
    folder = disk.root().resolve("store");
    copy = Files.createDirectory(disk.root().resolve("copy"));
    old = Store.open(folder, new SchemaPool());
    current = old;
    history.apply(old, 20);
    old.flush(true);
    for (Path file : old.checkpoint().files()) {
      Files.write(copy.resolve(file.getFileName()), Files.readAllBytes(file));
    }
    try (Store peer = Store.open(copy, new SchemaPool())) {
      history.apply(peer, 90);
      peer.flush(true);
    }
    history.apply(old, 60);
    old.flush(true);
    history.apply(old, 80);
  }

  private void run(Job job) throws IOException {
    switch (job) {
      case FLUSH -> old.flush(true);
      case MERGE -> old.merge(MergePolicy.IDLE, 0);
      case REPLACE -> current = old.replaceBy(copy, new SchemaPool());
      case SCRUB -> old.scrub();
      case CONDEMN -> {
        pad(Segment.SUFFIX, 1);
        old.scrub();
      }
    }
  }

  /** A flush or merge may fail if its own new segment has been swept away or damaged. */
  private void attempt(Job job) throws IOException {
    try {
      run(job);
    } catch (IOException e) {
      boolean excused = old.isRetired() || old.damage().isPresent();
      if (!excused || (job != Job.FLUSH && job != Job.MERGE)) {
        throw e;
      }
    }
  }

  /** Runs a job with an action before one of its steps, and tells whether it had that many. */
  private boolean interrupt(Action job, int step, Action action) throws IOException {
    Thread own = Thread.currentThread();
    AtomicInteger left = new AtomicInteger(step);
    disk.watch(
        next -> {
          if (Thread.currentThread().equals(own)
              && next.kind() != Step.Kind.WRITE
              && left.getAndDecrement() == 0) {
            action.run();
          }
          return true;
        });
    job.run();
    return left.getAndSet(-1) < 0;
  }

  /** The rival goes as far as the locks let it. */
  private boolean race(Job held, int step, Job rival) throws Exception {
    FutureTask<Void> task =
        new FutureTask<>(
            () -> {
              attempt(rival);
              return null;
            });
    boolean met =
        interrupt(
            () -> attempt(held),
            step,
            () -> {
              Thread thread = Thread.ofPlatform().start(task);
              while (thread.isAlive() && thread.getState() != Thread.State.BLOCKED) {
                Uninterruptibles.joinUninterruptibly(thread, Duration.ofMillis(1));
              }
            });
    task.run();
    task.get();
    assertThat(met || step > 0).isTrue();
    return met;
  }

  @ParameterizedTest
  @CsvSource({
    "FLUSH,REPLACE",
    "MERGE,REPLACE",
    "REPLACE,FLUSH",
    "REPLACE,MERGE",
    "REPLACE,SCRUB",
    "MERGE,SCRUB",
    "MERGE,FLUSH",
    "FLUSH,MERGE"
  })
  void jobsThatMeetLoseNothingAndLeaveNothing(Job held, Job rival) throws Exception {
    boolean met = true;
    for (int step = 0; met; step++) {
      start();
      met = race(held, step, rival);
      assertThat(old.damage()).isEmpty();
      boolean replaced = held == Job.REPLACE || rival == Job.REPLACE;
      assertWhole(replaced ? 90 : held == Job.FLUSH || rival == Job.FLUSH ? 80 : 60);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLUSH", "MERGE"})
  void aJobThatMeetsDamageKeepsTheLogForWhatItDrops(Job held) throws Exception {
    boolean met = true;
    for (int step = 0; met; step++) {
      start();
      met = race(held, step, Job.CONDEMN);
      assertThat(old.damage()).isPresent();
      old.flush(true);
      old.close();
      pad(Segment.SUFFIX, 0);
      try (Store mended = Store.open(folder, new SchemaPool())) {
        history.finishAndCheck(mended);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLUSH", "MERGE", "REPLACE"})
  void aStoreGoesOnAfterAStepFails(Job job) throws Exception {
    boolean met = true;
    for (int step = 0; met; step++) {
      start();
      IOException failure = new IOException("the disk failed");
      met =
          interrupt(
              () -> {
                try {
                  run(job);
                } catch (IOException e) {
                  assertThat(e).isSameAs(failure);
                }
              },
              step,
              () -> {
                throw failure;
              });
      Path exported = Files.createDirectory(disk.root().resolve("exported"));
      current.export(exported);
      assertThat(Store.verify(exported).index()).isGreaterThanOrEqualTo(60);
      history.apply(current, 100);
      current.flush(true);
      assertWhole(100);
    }
  }

  @Test
  void aMergeDoesNotGiveDamageANewChecksum() throws Exception {
    start();
    pad(Segment.SUFFIX, 1);
    run(Job.MERGE);
    assertThat(old.damage()).isPresent();
    old.close();

    start();
    assertThat(interrupt(() -> run(Job.MERGE), 0, () -> pad(Segment.SUFFIX, 1))).isTrue();
    assertThat(old.damage()).isPresent();
    assertThatThrownBy(() -> old.view(1)).hasMessageContaining("checksum does not match");
    run(Job.REPLACE);
    assertWhole(90);
  }

  @Test
  void aScrubWritesADamagedManifestAgain() throws Exception {
    start();
    pad(Manifest.FILE, 1);
    old.scrub();
    assertWhole(60);
  }

  @Test
  void anOlderCopyIsRefused() throws Exception {
    start();
    history.apply(old, 100);
    old.flush(true);
    assertThatThrownBy(() -> run(Job.REPLACE)).hasMessageContaining("ends at entry 90");
    assertWhole(100);
  }

  @Test
  void aClosedStoreLeavesItsFolderAlone() throws Exception {
    start();
    old.close();
    assertThatThrownBy(() -> run(Job.REPLACE)).hasMessageContaining("closed or replaced");
    assertThatThrownBy(() -> old.export(copy)).hasMessageContaining("closed or replaced");
    current = Store.open(folder, new SchemaPool());
    assertWhole(60);
  }

  @Test
  void aChangeThatReachesACondemnedTableIsRefused() {
    Table table = new Table(Schema.of(new Feature("v", 1, "l2")), List.of());
    table.close();
    StoredItem item = new StoredItem(Id.of("a"), new StoredItem.Part(0, Value.of(1f)));
    assertThatThrownBy(() -> table.upsert(List.of(item)))
        .isInstanceOf(CollectionUnavailableException.class);
    assertThatThrownBy(() -> table.delete(List.of(item.id())))
        .isInstanceOf(CollectionUnavailableException.class);
  }

  /** Checks the store as it runs and after a restart, and that it has no other files. */
  private void assertWhole(long checkpoint) throws Exception {
    assertThat(MoreFiles.listFiles(folder)).hasSameElementsAs(current.checkpoint().files());
    history.finishAndCheck(current);
    current.close();
    if (!old.equals(current)) {
      old.close();
    }
    try (Store again = Store.open(folder, new SchemaPool())) {
      assertThat(again.checkpoint().position().index()).isEqualTo(checkpoint);
      history.finishAndCheck(again);
    }
  }

  /** Sets a byte of padding, which is written as 0, in each file of a kind. Mappings see it. */
  private void pad(String suffix, int value) throws IOException {
    for (Path file : MoreFiles.listFiles(folder)) {
      if (file.toString().endsWith(suffix)) {
        try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
          bytes.seek(40);
          bytes.write(value);
        }
      }
    }
  }
}
