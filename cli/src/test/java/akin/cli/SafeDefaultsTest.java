package akin.cli;

import static akin.cli.Run.assertRefused;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.common.ListenSettings;
import akin.common.ServiceHost;
import akin.common.security.ApiKey;
import akin.common.security.KeysFile;
import akin.common.security.Role;
import akin.common.security.Security;
import akin.common.security.Watcher;
import com.google.common.collect.ObjectArrays;
import com.google.common.net.HostAndPort;
import com.google.inject.Module;
import com.google.inject.Provider;
import com.google.inject.multibindings.Multibinder;
import io.grpc.BindableService;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.protobuf.services.HealthStatusManager;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** What services and clients refuse to do, and what the HTTP port tells. */
@Timeout(30)
class SafeDefaultsTest {
  @TempDir Path folder;
  private final ApiKey key = ApiKey.generate();
  private final String line = KeysFile.line(Role.READ, "ada", key);
  private Provider<HealthStatusManager> health;

  /** A service with only health and reflection. */
  private final Module bare =
      binder -> {
        Multibinder.newSetBinder(binder, BindableService.class);
        health = binder.getProvider(HealthStatusManager.class);
      };

  private Run serve(Object... options) {
    Object[] command = {"serve", "--port", 0, "--data", folder.resolve("data")};
    Run run = Run.of(ObjectArrays.concat(command, options, Object.class));
    assertThat(folder.resolve("data")).doesNotExist();
    assertThat(run.err()).doesNotContain(key.reveal());
    return run;
  }

  private Path file(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "file", ""), text);
  }

  @Test
  void beyondLoopbackAServiceNeedsBothTlsAndCredentials() throws Exception {
    Authority.Identity own = new Authority(folder).issue();
    Object[] pair = {"--port", 0, "--tls-cert", own.certificate(), "--tls-key", own.key()};
    assertRefused(serve("--host", "0.0.0.0"), "give --keys, --tls-cert and --tls-key,", "--mesh");
    assertRefused(serve("--host", "0.0.0.0", "--keys", file(line)), "give --tls-cert and");
    assertRefused(serve(ObjectArrays.concat("--host=0.0.0.0", own.options())), "give --keys,");
    assertRefused(Run.of(ObjectArrays.concat("extractor", pair)), "--tls-ca");
    assertRefused(
        Run.of(ObjectArrays.concat("router", ObjectArrays.concat("--index=localhost:0", pair))),
        "--tls-ca");
    assertRefused(serve("--tls-cert", own.certificate()), "both --tls-cert and --tls-key");
    assertRefused(serve("--tls-ca", own.ca()), "both --tls-cert and --tls-key");
  }

  @Test
  void badCertificatesAreNamedAndKeysNeverQuoted() throws Exception {
    Authority authority = new Authority(folder);
    Authority.Identity own = authority.issue();
    Path certificate = own.certificate();
    String pem = Files.readString(own.key());
    assertRefused(
        serve("--tls-cert", certificate, "--tls-key", authority.issue().key()),
        "is not the key of the first certificate");
    assertRefused(
        serve("--tls-cert", certificate, "--tls-key", file(pem.replace("PRIV", "EC PRIV"))),
        "openssl pkcs8");
    assertRefused(
        serve("--tls-cert", own.key(), "--tls-key", certificate), "expected certificates in PEM");
    assertRefused(
        serve("--tls-cert", certificate, "--tls-key", own.key(), "--tls-ca", file("")),
        "--tls-ca",
        "expected certificates in PEM");
    Instant past = Instant.now().minusSeconds(60);
    assertRefused(
        serve(authority.issue(Authority.service().notAfter(past)).options()), "it expired at");
    assertThat(serve("--tls-cert", certificate, "--tls-key=" + pem).err().strip())
        .isEqualTo("akin: the file that --tls-key names does not exist");
  }

  @Test
  void aBrokenKeysFileStopsTheStartAtItsLine() throws Exception {
    String start = "# keys\r\n\r\n";
    assertRefused(serve("--keys", file(start + key.reveal())), "line 3: expected ROLE NAME");
    assertRefused(serve("--keys", file(start + "read ada " + key.reveal())), "line 3", "never");
    assertRefused(serve("--keys", file(line.replace("read", "root"))), "line 1: the role");
    assertRefused(serve("--keys", file(line.substring(0, 50))), "line 1", "64 hexadecimal");
    assertRefused(serve("--keys", file(line + "\n" + line)), "line 2", "the same key");
    assertRefused(serve("--keys", Files.writeString(file(""), line, UTF_16)), "save it as UTF-8");
    assertRefused(serve("--keys", folder.resolve("missing")), "does not exist");
    assertRefused(serve("--keys", folder), "not a regular file");
    assertRefused(Run.of("key", "read", "two words"), "a name has");

    Path other = file("not a keys file");
    assertRefused(Run.of("key", "read", "ada", "--keys", other), "line 1");
    assertThat(other).hasContent("not a keys file");
  }

  @Test
  void aNewKeyAndItsLineGoSeparateWays() {
    Run run = Run.of("key", "WRITE", "ada");
    assertThat(run.err())
        .contains(KeysFile.line(Role.WRITE, "ada", ApiKey.parse(run.out(), "the output")))
        .doesNotContain(run.out().strip());
  }

  /** Prepares a connection, and makes none. */
  private static void prepare(String server, Path keyFile, String... flags) throws IOException {
    CommandLine.populateCommand(
            new SecurityOptions(), ObjectArrays.concat("--key-file=" + keyFile, flags))
        .toward(HostAndPort.fromParts(server, 7400));
  }

  @Test
  void aKeyTravelsInPlaintextOnlyToLoopbackOrThroughAMesh() throws Exception {
    Path keyFile = file("\ufeff" + key.reveal() + "\r\n");
    for (String remote : new String[] {"akin.example", "localhost.example", "192.0.2.1", "::"}) {
      assertThatThrownBy(() -> prepare(remote, keyFile)).hasMessageContaining("unencrypted");
      assertThatCode(() -> prepare(remote, keyFile, "--mesh")).doesNotThrowAnyException();
      assertThatCode(() -> prepare(remote, keyFile, "--tls")).doesNotThrowAnyException();
    }
    for (String local : new String[] {"localhost", "127.0.0.1", "::1"}) {
      assertThatCode(() -> prepare(local, keyFile)).doesNotThrowAnyException();
    }
    assertThatThrownBy(() -> prepare("localhost", file(key.reveal() + " é")))
        .hasMessageContaining("must hold one key")
        .hasMessageNotContaining(key.reveal());
  }

  @Test
  void readinessFollowsHealthAndAPlaintextPortIsNamed() throws Exception {
    try (ServiceHost host = new ServiceHost()) {
      ServiceHost.Addresses addresses = host.listen(bare, Checks.ANY_PORTS);
      assertThat(status(addresses, "/readyz", "pod.example")).isEqualTo(200);
      health.get().setStatus("", ServingStatus.NOT_SERVING);
      assertThat(status(addresses, "/readyz", "pod.example")).isEqualTo(503);
      assertThat(status(addresses, "/healthz", "pod.example")).isEqualTo(200);
      assertRefused(Run.of("list", "--tls", "--server", addresses.grpc()), "does not use TLS");
    }
  }

  @Test
  void beyondLoopbackMetricsAreServedOnlyOnRequest() throws Exception {
    try (Watcher watcher = new Watcher()) {
      Security security = new Authority(folder).issue().security(watcher);
      InetAddress any = InetAddress.ofLiteral("0.0.0.0");
      for (boolean open : new boolean[] {false, true}) {
        try (ServiceHost host = new ServiceHost()) {
          var addresses = host.listen(bare, new ListenSettings(any, 0, 0, false, open, security));
          assertThat(status(addresses, "/readyz", "pod.example")).isEqualTo(200);
          assertThat(status(addresses, "/metrics", "pod.example")).isEqualTo(open ? 200 : 403);
          assertThat(status(addresses, "/metrics", "localhost")).isEqualTo(open ? 200 : 403);
        }
      }
    }
  }

  private static int status(ServiceHost.Addresses addresses, String path, String host)
      throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), addresses.http().getPort())) {
      String request =
          "GET %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n".formatted(path, host);
      socket.getOutputStream().write(request.getBytes(US_ASCII));
      String reply = new String(socket.getInputStream().readAllBytes(), US_ASCII);
      return Integer.parseInt(reply.split(" ", 3)[1]);
    }
  }
}
