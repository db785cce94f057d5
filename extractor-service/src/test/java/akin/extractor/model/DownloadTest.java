package akin.extractor.model;

import static akin.extractor.model.ModelChecks.assertDirection;
import static akin.extractor.model.ModelChecks.assertRefused;
import static akin.extractor.model.ModelChecks.embed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.extractor.descriptor.Descriptor;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Downloads from a hub of the test's own. */
class DownloadTest {
  private static final String COMMIT = "ab".repeat(20);
  private static final String NAME = "owner/toy";

  @TempDir Path hub;
  @TempDir Path folder;
  private final List<String> asked = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private Models models;

  /** How many more bytes the hub promises for a network than it sends. */
  private volatile long missing;

  @BeforeEach
  void start() throws IOException {
    Toys.sentences(hub.resolve(NAME), Toys.TABLE);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
    models = new Models(settings(false));
  }

  @AfterEach
  void stop() {
    models.close();
    server.stop(0);
  }

  private ModelSettings settings(boolean offline) {
    return new ModelSettings(
        folder, URI.create("http://localhost:" + server.getAddress().getPort() + "/"), offline);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    asked.add(path);
    Path file = hub.resolve(path.substring(1).replaceFirst("/resolve/\\w+", ""));
    try (exchange) {
      if (Files.exists(file)) {
        exchange.getResponseHeaders().set("X-Repo-Commit", COMMIT);
        exchange.sendResponseHeaders(200, Files.size(file) + (path.endsWith("onnx") ? missing : 0));
        Files.copy(file, exchange.getResponseBody());
        exchange.getResponseBody().flush();
      } else {
        exchange.sendResponseHeaders(404, -1);
      }
    }
  }

  @Test
  void downloadsOneCommitOnceAndKeepsIt() throws IOException {
    String digest = models.named(NAME).feature().getModelDigest();
    assertThat(asked.subList(1, asked.size())).isNotEmpty().allMatch(path -> path.contains(COMMIT));
    asked.clear();
    Toys.sentences(hub.resolve(NAME), 1, 2, 3, 4);
    try (Models restarted = new Models(settings(false))) {
      assertDirection(embed(restarted.get(NAME, digest), "b"), 1e-6f, 0, 1);
    }
    assertThat(asked).isEmpty();
  }

  @Test
  void extractorsMayShareAFolder() throws Exception {
    try (Models other = new Models(settings(false));
        ExecutorService threads = Executors.newCachedThreadPool()) {
      for (Future<Descriptor> model :
          Stream.of(models, other, models, other)
              .map(each -> threads.submit(() -> each.named(NAME)))
              .toList()) {
        assertDirection(embed(model.get(), "b"), 1e-6f, 0, 1);
      }
    }
    assertThat(asked).filteredOn(path -> path.endsWith("onnx")).hasSizeBetween(1, 2);
    assertThat(folder.toFile().list()).containsExactly("owner");
  }

  @Test
  void aFailedDownloadLeavesNothing() {
    missing = 1;
    assertThatThrownBy(() -> models.named(NAME)).hasMessageContainingAll("UNAVAILABLE", NAME);
    missing = 3L << 30;
    assertRefused(models, NAME, "2 GiB");
    assertThat(folder).isEmptyDirectory();
    missing = 0;
    assertDirection(embed(models.named(NAME), "b"), 1e-6f, 0, 1);
  }

  @Test
  void saysWhatTheHubLacks() throws IOException {
    assertRefused(models, "owner/unknown", "nor the hub");
    Files.delete(hub.resolve(NAME).resolve("onnx/model.onnx"));
    assertRefused(models, NAME, "scripts/export-model " + NAME);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void asksNothingWhenOffline() {
    try (Models offline = new Models(settings(true))) {
      assertRefused(offline, NAME, "--offline");
    }
    assertThat(asked).isEmpty();
  }
}
