package akin.cli;

import static akin.cli.Run.assertRefused;
import static akin.cli.Run.ok;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Each way to ask for media, from {@code akin add} to {@code akin search}. */
class MediaCommandsTest extends CommandLineServer {
  private Path save(String file, ByteString content) throws IOException {
    return Files.write(folder.resolve(file), content.toByteArray());
  }

  private Path save(String file, Scene scene) throws IOException {
    return save(file, scene.as("png"));
  }

  private static Scene on(int ground) {
    return new Scene(160, 160, ground);
  }

  private Path nearest(Object... words) {
    return Path.of(hits(answers(words).getFirst()).getFirst().get("id").getAsString());
  }

  @Test
  void eachCueFindsItsPicture() throws IOException {
    Path redOnTop = save("red-on-top", on(0x0000ff).box(0xff0000, 0, 0, 1, 0.5));
    Path blueOnTop = save("blue-on-top", on(0xff0000).box(0x0000ff, 0, 0, 1, 0.5));
    Path sun = save("sun", on(0x008080).disc(0xffa500, 0.5, 0.5, 0.3));
    Path bar = save("bar", on(0x000000).box(0x00ff00, 0.4, 0.1, 0.2, 0.8));
    assertThat(ok(akin("add", folder, "--regions"))).contains("4 added");

    assertThat(nearest("--color", "60% teal, 20% orange")).isEqualTo(sun);
    assertThat(nearest("--arrangement", "red above blue")).isEqualTo(redOnTop);
    assertThat(nearest("--arrangement", "blue above red")).isEqualTo(blueOnTop);
    assertThat(nearest("--painting", save("painting", on(0xffffff).box(0xff0000, 0, 0.7, 1, 0.3))))
        .isEqualTo(blueOnTop);
    Scene ring = on(0xffffff).disc(0x000000, 0.5, 0.5, 0.31).disc(0xffffff, 0.5, 0.5, 0.29);
    assertThat(nearest("--sketch", save("sketch", ring))).isEqualTo(sun);
    assertThat(nearest("--shape", save("shape", on(0xffffff).box(0x000000, 0.2, 0.2, 0.15, 0.6))))
        .isEqualTo(bar);
    Path both =
        save("both", on(0x000000).disc(0xffa500, 0.3, 0.5, 0.2).box(0x00ff00, 0.7, 0.1, 0.2, 0.8));
    assertThat(nearest(both, "--region", "0.3,0.5")).isEqualTo(sun);
    assertThat(nearest(both, "--region", "0.8,0.5")).isEqualTo(bar);
    assertRefused(akin("search", both, "--region", "0.5"), "X,Y or X,Y,WIDTH,HEIGHT");
  }

  @Test
  void anExcerptFindsItsTrack() throws IOException {
    save("one.wav", Sound.tune(10, 1).wav());
    Path two = save("two.wav", Sound.tune(10, 2).wav());
    assertThat(ok(akin("add", folder))).contains("preset audio", "2 added");
    assertThat(nearest(save("excerpt", Sound.tune(10, 2).cut(3, 5).wav()))).isEqualTo(two);
  }

  @Test
  void wordsFindTheirDocument() throws IOException {
    file("one.txt", "The harbour froze in January, and no ship left.");
    Path two = file("two.txt", "A baker sold crêpes at the market.");
    assertThat(ok(akin("add", folder))).contains("preset documents", "2 added");
    assertThat(nearest("--text", "crêpes market")).isEqualTo(two);
  }
}
