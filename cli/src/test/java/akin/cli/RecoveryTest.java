package akin.cli;

import static akin.cli.Api.query;
import static akin.cli.Checks.assertFails;
import static akin.cli.Checks.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import akin.common.Lifecycle;
import akin.v1.Item;
import com.google.common.base.CharMatcher;
import com.google.common.io.MoreFiles;
import com.google.common.primitives.Floats;
import io.grpc.Status;
import io.grpc.StatusException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a server makes of its data folder after a stop, a crash, damage or a full disk. */
@Timeout(120)
class RecoveryTest {
  private static final int WIDE = 256;

  @TempDir Path folder;
  private final Lifecycle lifecycle = new Lifecycle();
  private Path data;
  private ServiceProcess server;
  private Api api;

  @BeforeEach
  void chooseFolder() throws IOException {
    data = Files.createDirectory(folder.resolve("data"));
  }

  @AfterEach
  void stop() {
    lifecycle.close();
  }

  private ServiceProcess launch() throws IOException {
    return lifecycle.add(new ServiceProcess(folder, "serve", "--data", data));
  }

  private void start() throws IOException {
    server = launch().ready();
    api = lifecycle.add(new Api(server.grpc));
  }

  private void load(String collection, int count) throws Exception {
    api.create(collection, Api.feature(1, "l2"));
    api.upsert(collection, OneServer.line(count));
  }

  /** Returns the shard's files that have some text in their names. */
  private List<Path> files(String part) throws IOException {
    try (Stream<Path> all = Files.walk(data)) {
      return all.filter(
              file ->
                  file.getFileName().toString().contains(part)
                      && !file.toString().contains("00000000-0000"))
          .toList();
    }
  }

  private static void flipByte(Path file, long position) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[(int) position] ^= 1;
    Files.write(file, bytes);
  }

  private static List<Item> wideItems(int first, int count) {
    Random random = new Random(first);
    return IntStream.range(first, first + count)
        .mapToObj(i -> Client.item("" + i, Floats.toArray(random.doubles(WIDE).boxed().toList())))
        .toList();
  }

  private long count(String collection) throws StatusException {
    return api.client.describe(collection).getStats().getItemCount();
  }

  @Test
  void snapshotsLetTheLogBePurgedAndAStopIsClean() throws Exception {
    start();
    api.create("wide", Api.feature(WIDE, "l2"));
    api.upsert("wide", wideItems(0, 40_000));
    api.awaitSettled("wide");
    eventually(
        () ->
            assertThat(files("log_").stream().mapToLong(file -> file.toFile().length()).sum())
                .isLessThan(10_000_000));

    ServiceProcess rival = launch();
    assertThat(rival.exitStatus()).isEqualTo(1);
    assertThat(rival.log()).contains("in use by another Akin process");

    api.delete("wide", List.of("7"));
    assertThat(server.terminate()).isZero();
    assertThat(server.log()).doesNotContain("ERROR", "Exception");
    start();
    assertThat(count("wide")).isEqualTo(39_999);
  }

  @Test
  void aTornTailAStrayFileAndADamagedSegmentAreNamedAndTheRestIsServed() throws Exception {
    start();
    load("damaged", 100);
    api.awaitSettled("damaged");
    eventually(
        () ->
            assertThat(Files.readString(files("manifest").getFirst(), ISO_8859_1))
                .contains(MoreFiles.getNameWithoutExtension(files(".segment").getFirst())));
    Path segment = files(".segment").getFirst();
    load("intact", 100);
    // A last entry that may be spoilt below, should its checksum end in a zero.
    api.delete("intact", List.of("absent"));
    server.kill();

    flipByte(segment, 100);
    Path stray = Files.writeString(segment.resolveSibling("half.segment.tmp"), "stray");
    Path log = files("log_inprogress").getFirst();
    String written = CharMatcher.is('\0').trimTrailingFrom(Files.readString(log, ISO_8859_1));
    // An entry of 100 bytes, of which 6 were written.
    Files.writeString(log, written + "d\b\u0001torn" + "\0".repeat(1000), ISO_8859_1);
    start();

    assertThat(server.log()).contains(segment.getFileName() + " is damaged", "torn write");
    assertThat(stray).doesNotExist();
    assertFails(
        () -> api.nearest("damaged", query(0), 5),
        Status.Code.DATA_LOSS,
        segment.getFileName().toString());
    assertFails(() -> api.upsert("damaged", OneServer.line(1)), Status.Code.DATA_LOSS);
    assertThat(api.nearest("intact", query(0), 1000)).hasSize(100);
    api.drop("damaged");
    load("damaged", 3);
    assertThat(count("damaged")).isEqualTo(3);
  }

  @Test
  void damageWithinTheLogStopsTheNodeRatherThanLoseWrites() throws Exception {
    start();
    load("line", 100);
    api.delete("line", List.of("1"));
    server.kill();
    Path log = files("log_inprogress").getFirst();
    flipByte(log, 500);

    ServiceProcess refused = launch();

    assertThat(refused.exitStatus()).isEqualTo(1);
    assertThat(refused.log()).contains(log.getFileName() + " is damaged");
  }

  @Test
  void onAFullDiskReadsGoOnAndWritesResume() throws Exception {
    assumeTrue(
        run("mount", "-t", "tmpfs", "-o", "size=120m", "tmpfs", data.toString()),
        "this user cannot mount a small disk");
    lifecycle.add(() -> run("umount", data.toString()));
    start();
    api.create("wide", Api.feature(WIDE, "l2"));
    api.upsert("wide", wideItems(0, 1000));
    api.awaitSettled("wide");
    Path filler = data.resolve("filler");
    assertThatThrownBy(() -> Files.write(filler, new byte[120 << 20]))
        .hasMessageContaining("No space");

    assertFails(
        () -> api.upsert("wide", wideItems(1000, 10)),
        Status.Code.RESOURCE_EXHAUSTED,
        "disk is full");
    // Deletes may use the reserve, so this one meets the full disk in the log itself.
    List<String> absent = IntStream.range(0, 900).mapToObj(i -> i + "x".repeat(1000)).toList();
    assertFails(() -> api.delete("wide", absent), Status.Code.UNAVAILABLE, "No space");
    assertThat(api.nearest("wide", query(new float[WIDE]), 5000)).hasSize(1000);

    Files.delete(filler);
    api.upsert("wide", wideItems(1000, 500));
    assertThat(count("wide")).isEqualTo(1500);
    server.kill();
    start();
    assertThat(count("wide")).isEqualTo(1500);
  }

  private static boolean run(String... command) throws IOException, InterruptedException {
    return new ProcessBuilder(command).start().waitFor() == 0;
  }
}
