package akin.cli;

import static akin.cli.Run.assertRefused;
import static akin.cli.Run.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The example plug-in in a real process, by way of the launcher and AKIN_PLUGINS. */
@Timeout(300)
class PlugInTest {
  private static final Pattern LISTENING = Pattern.compile("Listening on (\\S+);");

  @TempDir Path folder;
  private Checkout checkout;
  private Process server;
  private String address;

  @BeforeEach
  void checkOut() throws IOException {
    checkout = new Checkout(folder.resolve("checkout"));
  }

  @AfterEach
  void kill() {
    if (server != null) {
      server.destroyForcibly().onExit().join();
    }
  }

  @Test
  void aServerWithoutTheJarSaysSoAndLosesNothing() throws Exception {
    Path plugIns = Files.createDirectory(folder.resolve("plug ins"));
    Path jar = checkout.packPlugIn(plugIns.resolve("frechet.jar"));
    Path tracks = Files.writeString(folder.resolve("tracks.csv"), "0,0,1,0,2,0\n0,3,2,4\n");
    Object[] query = {"search", "tracks", "--vector", "0,0,2,0"};
    String answer = "   1      1.00000  0\n   2      4.00000  1\n";

    restart(jar.toString());
    assertRefused(akin("import", "tracks", tracks, "--distance", "frechet"), "--kind");
    ok(akin("import", "tracks", tracks, "--distance", "frechet", "--kind", "series"));
    assertThat(ok(akin(query))).isEqualTo(answer);

    kill();
    server = checkout.serve("");
    assertThat(server.inputReader(UTF_8).lines().filter(line -> line.startsWith("akin: ")).toList())
        .singleElement()
        .asString()
        .contains("unknown distance \"frechet\"", "AKIN_PLUGINS");
    assertThat(server.waitFor()).isOne();

    restart(":" + plugIns);
    assertThat(ok(akin(query))).isEqualTo(answer);
  }

  @Test
  void anEntryThatAddsNothingStopsTheStart() throws Exception {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "");
    for (Path entry : new Path[] {folder.resolve("absent.jar"), folder, notes}) {
      server = checkout.serve(entry.toString());
      assertThat(server.inputReader(UTF_8).readLine()).contains("AKIN_PLUGINS", entry.toString());
      assertThat(server.waitFor()).isOne();
    }
  }

  private void restart(String plugIns) throws IOException {
    kill();
    server = checkout.serve(plugIns);
    StringBuilder log = new StringBuilder();
    for (String line; (line = server.inputReader(UTF_8).readLine()) != null; ) {
      Matcher listening = LISTENING.matcher(line);
      if (listening.find()) {
        address = listening.group(1);
        return;
      }
      log.append(line).append('\n');
    }
    throw new AssertionError("the server did not start:\n" + log);
  }

  private Run akin(Object... words) {
    return Run.of(Stream.concat(Arrays.stream(words), Stream.of("--server", address)).toArray());
  }
}
