package akin.cli;

import static akin.cli.Checks.assertFails;
import static akin.cli.Checks.eventually;
import static akin.cli.Run.assertRefused;
import static akin.cli.Run.ok;
import static io.grpc.Status.Code.OK;
import static io.grpc.Status.Code.PERMISSION_DENIED;
import static io.grpc.Status.Code.UNAUTHENTICATED;
import static io.grpc.Status.Code.UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import akin.common.security.ApiKey;
import akin.common.security.ClientSecurity;
import akin.common.security.KeysFile;
import akin.common.security.OptionFile;
import akin.common.security.Role;
import akin.v1.UpsertItemsRequest;
import com.google.common.collect.ObjectArrays;
import com.google.common.net.HostAndPort;
import io.grpc.ChannelCredentials;
import io.grpc.Status;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real process of "akin serve" with TLS and keys. */
@Timeout(70)
class ApiKeysTest {
  private static final String LIST = "akin.v1.CollectionService/ListCollections";
  private static final Map<Role, ApiKey> KEYS = new EnumMap<>(Role.class);

  @TempDir static Path folder;
  private static Authority authority;
  private static Authority.Identity identity;
  private static Path keys;
  private static ServiceProcess server;

  @BeforeAll
  static void start() throws Exception {
    keys = folder.resolve("keys");
    for (Role role : Role.values()) {
      String printed = ok(Run.of("key", role, role + "-user", "--keys", keys));
      Files.writeString(keyFile(role), printed);
      KEYS.put(role, ApiKey.parse(printed, "the output"));
    }
    authority = new Authority(folder);
    identity = authority.issue();
    Object[] command = {"serve", "--data", folder.resolve("data"), "--keys", keys};
    server =
        new ServiceProcess(folder, ObjectArrays.concat(command, identity.options(), Object.class))
            .ready();
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
    List<String> secrets = new ArrayList<>(KEYS.values().stream().map(ApiKey::reveal).toList());
    secrets.add(Files.readAllLines(identity.key()).get(1));
    assertThat(server.log() + Files.readString(keys)).doesNotContain(secrets);
  }

  private static Path keyFile(Role role) {
    return folder.resolve(role + ".key");
  }

  private static ChannelCredentials with(ApiKey key) throws IOException {
    return new ClientSecurity(key, true, new OptionFile("--tls-ca", authority.file), false)
        .toward(server.grpc);
  }

  private static Status.Code list(ApiKey key) throws Exception {
    return Probe.once(server.grpc, with(key), LIST);
  }

  private static Run as(Role role, Object... words) {
    Object[] options = {
      "--server", server.grpc, "--tls-ca", authority.file, "--key-file", keyFile(role)
    };
    return Run.of(ObjectArrays.concat(words, options, Object.class));
  }

  /** The rule of docs/security.md, by the names of the methods. */
  private static Role needed(String method) {
    if (method.matches(
        ".*(ServerReflection|SearchService|CopyService)/.*|.*/(Get|List)(Item|Collection)s?")) {
      return Role.READ;
    }
    return method.startsWith("akin.v1.ItemService/") ? Role.WRITE : Role.ADMIN;
  }

  @Test
  void everyMethodAdmitsItsRoleAndThoseAbove() throws Exception {
    List<String> methods;
    try (Probe reader = new Probe(server.grpc, with(KEYS.get(Role.READ)))) {
      methods = reader.methods();
    }
    assertThat(methods).contains(LIST, "akin.v1.ClusterService/DrainNode");
    try (Probe nobody = new Probe(server.grpc, with(null));
        Probe stranger = new Probe(server.grpc, with(ApiKey.generate()))) {
      for (String method : methods) {
        Status.Code expected = method.startsWith("grpc.health.") ? OK : UNAUTHENTICATED;
        assertThat(nobody.call(method).getCode()).as(method).isEqualTo(expected);
        assertThat(stranger.call(method).getCode()).as(method).isEqualTo(expected);
      }
    }
    methods.removeIf(method -> method.startsWith("grpc.health."));
    for (Role role : Role.values()) {
      try (Probe probe = new Probe(server.grpc, with(KEYS.get(role)))) {
        for (String method : methods) {
          Status status = probe.call(method);
          var code = assertThat(status.getCode()).as("%s at %s: %s", role, method, status);
          if (role.compareTo(needed(method)) < 0) {
            code.isEqualTo(PERMISSION_DENIED);
          } else {
            code.isNotIn(PERMISSION_DENIED, UNAUTHENTICATED, UNAVAILABLE);
          }
        }
      }
    }
  }

  @Test
  void aWriteKeyFillsCollectionsThatAnAdminHasMade() throws Exception {
    Path rows = Files.writeString(folder.resolve("rows.csv"), "0.5,0\n3.5,4\n");
    Path picture = folder.resolve("shape.png");
    Files.write(
        picture,
        Drawings.png(
                64, 64, Color.WHITE, Color.RED, Drawings.placed(Drawings.polygon(1), 32, 32, 20, 0))
            .toByteArray());
    assertRefused(
        as(Role.WRITE, "import", "points", rows, "--no-label"),
        "the key of \"write-user\" has the role write, but CreateCollection needs admin");
    ok(as(Role.ADMIN, "import", "points", rows, "--no-label"));
    ok(as(Role.WRITE, "import", "points", rows, "--no-label", "--id-prefix", "more"));
    assertRefused(as(Role.READ, "import", "points", rows, "--no-label"), "needs write");
    assertThat(ok(as(Role.READ, "search", "points", "--vector", "0,0"))).contains("more1");

    ok(as(Role.ADMIN, "create", "pictures", "--preset", "photos"));
    assertRefused(as(Role.READ, "add", "pictures", picture), "needs write");
    assertThat(ok(as(Role.WRITE, "add", "pictures", picture))).contains("1 added");
    assertThat(ok(as(Role.READ, "list"))).contains("points", "pictures");
    assertRefused(as(Role.WRITE, "drop", "points"), "needs admin");
    ok(as(Role.ADMIN, "drop", "points"));
  }

  @Test
  void aClientIsToldWhatItLacks() throws Exception {
    Path key = keyFile(Role.READ);
    assertRefused(
        Run.of("list", "--server", server.grpc, "--tls-ca", authority.file), "set AKIN_KEY");
    assertRefused(Run.of("list", "--server", server.grpc, "--key-file", key), "pass --tls");
    assertRefused(Run.of("list", "--server", server.grpc, "--tls"), "is not to be trusted");
    assertRefused(
        Run.of("list", "--server", server.grpc, "--tls-ca", new Authority(folder).file),
        "is not to be trusted");
    HostAndPort otherName = HostAndPort.fromParts("localhost", server.grpc.getPort());
    assertRefused(
        Run.of("list", "--server", otherName, "--tls-ca", authority.file),
        "is not to be trusted",
        "localhost");
  }

  @Test
  void aClientTakesItsSettingsFromVariables() throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(ServiceProcess.command(List.of(), List.of("status")))
            .redirectErrorStream(true);
    builder
        .environment()
        .putAll(
            Map.of(
                "AKIN_SERVER", server.grpc.toString(),
                "AKIN_TLS_CA", authority.file.toString(),
                "AKIN_KEY_FILE", "",
                "AKIN_KEY", KEYS.get(Role.ADMIN).reveal()));
    Process client = builder.start();
    String printed = new String(client.getInputStream().readAllBytes(), UTF_8);
    assertThat(client.waitFor()).as(printed).isZero();
    assertThat(printed).contains("1 shard");
  }

  @Test
  void aNewKeyWorksAndARevokedOneEndsItsOpenStream() throws Exception {
    String before = Files.readString(keys);
    ApiKey key = ApiKey.parse(ok(Run.of("key", "admin", "guest", "--keys", keys)), "the output");
    eventually(() -> assertThat(list(key)).isEqualTo(OK));
    try (Probe guest = new Probe(server.grpc, with(key))) {
      Client client = new Client(guest.channel);
      client.ensureVectors("guests", 1, "l2");
      var stream = client.items().upsertItems();
      UpsertItemsRequest.Builder request = UpsertItemsRequest.newBuilder().setCollection("guests");
      stream.write(request.clone().addItems(Client.item("early", 1)).build());
      assertThat(stream.read()).isNotNull();

      Files.writeString(keys, before);
      eventually(() -> assertThat(list(key)).isEqualTo(UNAUTHENTICATED));
      stream.write(request.addItems(Client.item("late", 2)).build());
      assertFails(stream::read, UNAUTHENTICATED);
    }
    assertThat(ok(as(Role.READ, "search", "guests", "--vector", "0")))
        .contains("early")
        .doesNotContain("late");
  }

  @Test
  void aBrokenKeysFileAdmitsNobodyUntilItIsMended() throws Exception {
    String before = Files.readString(keys);
    Files.writeString(keys, before + "admin pasted " + KEYS.get(Role.ADMIN).reveal());
    eventually(() -> assertThat(list(KEYS.get(Role.ADMIN))).isEqualTo(UNAVAILABLE));
    eventually(() -> assertThat(server.log()).contains("Refusing all keys", "line 4"));

    // As an editor on Windows saves it, after someone has tidied it.
    ApiKey added = ApiKey.generate();
    String tidy = KeysFile.line(Role.READ, "zoë", added).toUpperCase(Locale.ROOT);
    String text = "\ufeff# Our keys\n\n" + before + "  " + tidy.replace(" ", " \t") + " # new";
    Files.writeString(keys, text.replace("\n", "\r\n"));
    ApiKey appended = ApiKey.parse(ok(Run.of("key", "read", "last", "--keys", keys)), "the output");
    eventually(() -> assertThat(list(appended)).isEqualTo(OK));
    assertThat(list(added)).isEqualTo(OK);

    Files.writeString(keys, before);
    eventually(() -> assertThat(list(added)).isEqualTo(UNAUTHENTICATED));
  }
}
