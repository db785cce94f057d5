package akin.extractor.media;

import static akin.extractor.media.Samples.bytes;
import static akin.extractor.media.Samples.pngChunk;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargePicturesTest {
  private static ByteString png(int width, int height, byte[] row) throws IOException {
    ByteString.Output pixels = ByteString.newOutput();
    try (Deflater fast = new Deflater(Deflater.BEST_SPEED);
        OutputStream out = new DeflaterOutputStream(pixels, fast)) {
      for (int y = 0; y < height; y++) {
        out.write(0);
        out.write(row);
      }
    }
    return bytes(
        "\211PNG\r\n\32\n",
        pngChunk("IHDR", bytes(width, height, "\10\0\0\0\0")),
        pngChunk("IDAT", pixels.toByteString()),
        pngChunk("IEND", ByteString.EMPTY));
  }

  /** Returns black and white lines a pixel wide, which only averaging makes grey. */
  private static ByteString lines(int width, int height) throws IOException {
    byte[] row = new byte[width];
    IntStream.range(0, width).forEach(x -> row[x] = (byte) -(x % 2));
    return png(width, height, row);
  }

  /** Returns a JPEG in middle grey. Its tables have one code each, so each block is two zeros. */
  private static ByteString greyJpeg(int width, int height) {
    ByteString oneCode = bytes("\1", new byte[16]);
    return bytes(
        bytes("\377\330", 0xffdb_0043, "\0", "\1".repeat(64)),
        bytes(0xffc0_0011, "\10", (short) height, (short) width, "\3\1\21\0\2\21\0\3\21\0"),
        bytes(0xffc4_0026, "\0", oneCode, "\20", oneCode),
        bytes(
            0xffda_000c, "\3\1\0\2\0\3\0\0\77\0", new byte[width * height / 256 * 3], "\377\331"));
  }

  /** Prints the size of each file's picture, and its mean in tenths. */
  public static void main(String[] files) throws IOException {
    for (String file : files) {
      Picture picture = Media.pictureOf(ByteString.copyFrom(Files.readAllBytes(Path.of(file))));
      System.out.printf(
          "%dx%d %.0f%n", picture.width(), picture.height(), 10 * picture.resized(1, 1).grey()[0]);
    }
  }

  @Test
  void hugeAndNarrowPicturesFitASmallHeap(@TempDir Path folder) throws IOException {
    List<String> command =
        Lists.newArrayList(
            ProcessHandle.current().info().command().orElseThrow(),
            "-Xmx96m",
            "-cp",
            System.getProperty("java.class.path"),
            getClass().getName());
    for (ByteString file :
        List.of(
            lines(16_000, 12_000),
            greyJpeg(16_000, 12_000),
            lines(800, 37_000),
            greyJpeg(800, 37_000))) {
      command.add(Files.write(folder.resolve("" + command.size()), file.toByteArray()).toString());
    }
    Process decoder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    assertThat(decoder.inputReader(UTF_8).lines())
        .containsExactly("512x384 5", "512x384 5", "11x512 5", "11x512 5");
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 1000})
  void fineLinesAverageToGrey(int height) throws IOException {
    for (float grey : Media.pictureOf(lines(2048, height)).grey()) {
      assertThat(grey).isCloseTo(0.5f, within(0.01f));
    }
  }

  @Test
  void aBudgetAdmitsOnlyWhatFits() throws Exception {
    Budget budget = new Budget(10 << 20);
    AtomicInteger running = new AtomicInteger();
    Callable<Integer> job =
        () ->
            budget.spend(
                4 << 20,
                () -> {
                  running.incrementAndGet();
                  LockSupport.parkNanos(5_000_000);
                  return running.getAndDecrement();
                });
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      assertThat(threads.invokeAll(Collections.nCopies(8, job)))
          .allMatch(together -> together.resultNow() <= 2);
    }
    assertThat(budget.spend(1L << 40, () -> "alone")).isEqualTo("alone");
  }
}
