package akin.engine.power;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.engine.file.FileKind;
import akin.engine.file.Folders;
import akin.engine.file.SmallFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The layer itself, and the small files that everything else stands on. */
class PowerCutsTest {
  @TempDir Path scratch;

  @Test
  void unsyncedNamesSurviveInEveryCombination() throws IOException {
    WatchedFolder folder = new WatchedFolder(scratch);
    Path a = Files.createFile(folder.root().resolve("a"));
    Path b = Files.createFile(folder.root().resolve("b"));
    Folders.sync(folder.root());
    Files.createLink(a.resolveSibling("link"), a);
    Files.move(a, a.resolveSibling("moved"), StandardCopyOption.ATOMIC_MOVE);
    Files.delete(b);
    assertThat(folder.disk().cut(new SplittableRandom(0)))
        .map(left -> ((Image.Folder) left).entries().keySet().stream().sorted().toList().toString())
        .containsExactlyInAnyOrder(
            "[a]",
            "[a, b]",
            "[a, link]",
            "[a, b, link]",
            "[moved]",
            "[b, moved]",
            "[link, moved]",
            "[b, link, moved]");
  }

  @Test
  void aSmallFileIsOldOrNewAndNeedsEachOfItsSyncs() throws Exception {
    assertThat(PowerCuts.survive(scratch, 0, Counter::new)).isEmpty();
  }

  @Test
  void aFileThatIsOverwrittenInPlaceIsLost() {
    class InPlace extends Counter {
      @Override
      void write(Path file, byte[] body) throws IOException {
        Path whole = scratch.resolve("whole");
        super.write(whole, body);
        Files.write(file, Files.readAllBytes(whole));
      }
    }
    assertThatThrownBy(() -> PowerCuts.survive(scratch, 0, InPlace::new))
        .hasMessageContaining("is damaged");
  }

  private static class Counter implements Scenario {
    void write(Path file, byte[] body) throws IOException {
      SmallFile.write(file, FileKind.NODE, body);
    }

    private static Path prepare(Path root) throws IOException {
      Folders.prepare(root.resolve("a/b"));
      return root.resolve("a/b/counter");
    }

    @Override
    public void run(Path root, LongConsumer promise) throws IOException {
      Path file = prepare(root);
      for (int version = 0; version < 4; version++) {
        write(file, ("" + version).getBytes(UTF_8));
        promise.accept(version);
      }
    }

    @Override
    public long recover(Path root) throws IOException {
      Path file = prepare(root);
      return Files.exists(file)
          ? Long.parseLong(new String(SmallFile.read(file, FileKind.NODE), UTF_8))
          : -1;
    }
  }
}
