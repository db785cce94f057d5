package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import akin.v1.Item;
import com.google.protobuf.ByteString;
import java.awt.Color;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits lie above the heaviest use that is meant. */
class HeavyUseTest extends OneServer {
  private static final ByteString PICTURE =
      Drawings.png(
          64, 64, Color.WHITE, Color.RED, Drawings.placed(Drawings.polygon(1), 32, 32, 20, 0));

  /** The commands would hide a refusal by trying again. */
  @AfterEach
  void nothingWasShed() throws Exception {
    assertThat(Checks.metrics(addresses.http()))
        .contains("code=\"OK\"")
        .doesNotContain("RESOURCE_EXHAUSTED");
  }

  @Test
  void sixtyFourJobsAddFiles(@TempDir Path folder) throws Exception {
    api.create(name, Api.feature(0, "").setExtractor("hsv-histogram"));
    for (int i = 0; i < 64; i++) {
      Files.write(
          folder.resolve(i + ".png"),
          PICTURE.concat(ByteString.copyFrom(new byte[(1 << 20) + i])).toByteArray());
    }
    assertThat(Run.ok(Run.of("add", "--server=" + addresses.grpc(), "--jobs=64", name, folder)))
        .contains("64 added");
  }

  @Test
  void oneRequestHasManyMedia() throws Exception {
    api.create(name, Api.feature(0, "").setExtractor("hsv-histogram"));
    api.upsert(
        name,
        IntStream.range(0, 400)
            .mapToObj(i -> Item.newBuilder().setId("" + i).setMedia(PICTURE).build())
            .toList());
    assertThat(api.client.describe(name).getStats().getItemCount()).isEqualTo(400);
  }
}
