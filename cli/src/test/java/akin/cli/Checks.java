package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.common.ListenSettings;
import com.google.common.net.HostAndPort;
import io.grpc.Status;
import io.grpc.StatusException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions on running services. */
final class Checks {
  static final ListenSettings ANY_PORTS =
      new ListenSettings(InetAddress.getLoopbackAddress(), 0, 0, false);

  interface Check {
    void run() throws Exception;
  }

  private Checks() {}

  /** Repeats a check until it passes. The limit only ends a hang; nothing is being timed. */
  static void eventually(Check check) throws Exception {
    Instant limit = Instant.now().plusSeconds(120);
    while (true) {
      try {
        check.run();
        return;
      } catch (AssertionError | StatusException e) {
        if (Instant.now().isAfter(limit)) {
          throw e;
        }
        Thread.sleep(50);
      }
    }
  }

  static void assertFails(ThrowingCallable call, Status.Code code, String... words) {
    assertThatThrownBy(call)
        .isInstanceOf(StatusException.class)
        .hasMessageStartingWith(code.name())
        .hasMessageContainingAll(words.length > 0 ? words : new String[] {""});
  }

  static String metrics(HostAndPort http) throws IOException, InterruptedException {
    try (HttpClient client = HttpClient.newHttpClient()) {
      return client
          .send(
              HttpRequest.newBuilder(URI.create("http://" + http + "/metrics")).build(),
              HttpResponse.BodyHandlers.ofString())
          .body();
    }
  }

  static double metric(HostAndPort http, String name) throws IOException, InterruptedException {
    return metrics(http)
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
        .findFirst()
        .orElseThrow();
  }

  static double used(HostAndPort http, String limit) throws IOException, InterruptedException {
    return metric(http, "akin_limit_used{limit=\"" + limit + "\",}");
  }

  static void assertNothingHeld(HostAndPort http) throws IOException, InterruptedException {
    assertThat(metrics(http).lines().filter(line -> line.startsWith("akin_limit_used")))
        .isNotEmpty()
        .allMatch(line -> line.endsWith(" 0.0"));
  }
}
