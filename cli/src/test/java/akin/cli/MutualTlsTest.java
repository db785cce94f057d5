package akin.cli;

import static akin.cli.Checks.eventually;
import static akin.cli.Run.ok;
import static io.grpc.Status.Code.OK;
import static io.grpc.Status.Code.UNAVAILABLE;
import static org.assertj.core.api.Assertions.assertThat;

import akin.common.Lifecycle;
import akin.common.ListenSettings;
import akin.common.ServiceHost;
import akin.common.security.ClientSecurity;
import akin.common.security.OptionFile;
import akin.common.security.Security;
import akin.common.security.Watcher;
import akin.index.IndexModule;
import akin.router.RouterModule;
import akin.router.cluster.Cluster;
import akin.router.cluster.Peer;
import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import com.google.common.net.HostAndPort;
import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.TlsChannelCredentials;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Services that know one another by their certificates. */
@Timeout(70)
class MutualTlsTest {
  private static final String HEALTH = "grpc.health.v1.Health/Check";

  @TempDir Path folder;
  private final Lifecycle lifecycle = new Lifecycle();
  private final Watcher watcher = lifecycle.add(new Watcher());
  private Authority authority;

  @BeforeEach
  void makeAuthority() throws Exception {
    authority = new Authority(folder);
  }

  @AfterEach
  void stop() {
    lifecycle.close();
  }

  private record Node(ServiceHost host, HostAndPort address) {}

  private static ListenSettings anyPorts(Security security) {
    return new ListenSettings(InetAddress.getLoopbackAddress(), 0, 0, false, false, security);
  }

  private Node node(String name, Authority.Identity identity) throws IOException {
    Security security = identity.security(watcher);
    ServiceHost host = lifecycle.add(new ServiceHost(security.peers()));
    return new Node(
        host, host.listen(new IndexModule(folder.resolve(name), ""), anyPorts(security)).grpc());
  }

  private ServiceProcess launch(Object... command) throws Exception {
    return lifecycle.add(
        new ServiceProcess(
            folder, ObjectArrays.concat(command, authority.issue().options(), Object.class)));
  }

  /** Returns a caller with a certificate of one CA, which trusts another. */
  private ChannelCredentials caller(Authority issuer, Authority trusted) throws Exception {
    Authority.Identity identity = issuer.issue();
    Files.writeString(identity.ca(), trusted.pem());
    return identity.security(watcher).peers();
  }

  private Run akin(HostAndPort router, Object... words) {
    Object[] options = {"--server", router, "--tls-ca", authority.file};
    return Run.of(ObjectArrays.concat(words, options, Object.class));
  }

  @Test
  void threeNodesReplicateAndOutliveOne() throws Exception {
    List<Node> nodes =
        List.of(
            node("first", authority.issue()),
            node("second", authority.issue()),
            node("third", authority.issue(Authority.service().rsa2048())));
    Authority.Identity own = authority.issue();
    Security security = Security.external(own.tls(watcher), own.trust(watcher), null, watcher);
    ServiceHost host = lifecycle.add(new ServiceHost(security.peers()));
    Cluster cluster =
        new Cluster(
            Lists.transform(nodes, node -> node.address.toString()),
            address -> new Peer(address, host.connect(HostAndPort.fromString(address))),
            new Cluster.Layout(1, 3));
    HostAndPort router = host.listen(new RouterModule(cluster, null), anyPorts(security)).grpc();

    Path rows = Files.writeString(folder.resolve("rows.csv"), "0.5,0\n3.5,4\n");
    ok(akin(router, "import", "points", rows, "--no-label"));
    eventually(
        () ->
            assertThat(ok(akin(router, "status")))
                .contains("3 replicas")
                .doesNotContain("down", "behind"));
    nodes.getFirst().host.close();
    ok(akin(router, "import", "points", rows, "--no-label", "--id-prefix", "more"));
    assertThat(ok(akin(router, "search", "points", "--vector", "0,0", "--json")))
        .contains("\"0\"", "\"1\"", "\"more0\"", "\"more1\"");
  }

  @Test
  void anIndexProcessAdmitsItsRouterAndNoOutsider() throws Exception {
    ServiceProcess index = launch("index", "--data", folder.resolve("index")).ready();
    HostAndPort router = launch("router", "--index", index.grpc).ready().grpc;
    eventually(() -> assertThat(ok(akin(router, "status"))).contains("1 shard"));

    List<String> methods;
    try (Probe peer = new Probe(index.grpc, caller(authority, authority))) {
      methods = peer.methods();
    }
    assertThat(methods).contains("akin.internal.v1.PeerService/Deliver");
    Authority.Identity expired =
        authority.issue(Authority.service().notAfter(Instant.now().minusSeconds(60)));
    for (ChannelCredentials outsider :
        List.of(
            InsecureChannelCredentials.create(),
            new ClientSecurity(null, true, new OptionFile("--tls-ca", authority.file), false)
                .toward(index.grpc),
            caller(new Authority(folder), authority),
            TlsChannelCredentials.newBuilder()
                .keyManager(expired.certificate().toFile(), expired.key().toFile())
                .trustManager(authority.file.toFile())
                .build())) {
      try (Probe probe = new Probe(index.grpc, outsider)) {
        for (String method : methods) {
          assertThat(probe.call(method).getCode()).as(method).isEqualTo(UNAVAILABLE);
        }
      }
    }
    assertThat(index.log()).doesNotContain("\tat ");
  }

  @Test
  void aServiceCallsOnlyPeersOfItsCaThatBearTheirName() throws Exception {
    HostAndPort node = node("node", authority.issue()).address;
    ChannelCredentials peer = caller(authority, authority);
    assertThat(Probe.once(node, peer, HEALTH)).isEqualTo(OK);
    assertThat(Probe.once(HostAndPort.fromParts("localhost", node.getPort()), peer, HEALTH))
        .isEqualTo(UNAVAILABLE);
    assertThat(Probe.once(node, caller(authority, new Authority(folder)), HEALTH))
        .isEqualTo(UNAVAILABLE);
  }

  @Test
  void aNodeMovesToAnotherCaWithoutARestart() throws Exception {
    Authority next = new Authority(folder);
    Authority.Identity identity = authority.issue();
    HostAndPort node = node("node", identity).address;
    Authority.Identity straggler = authority.issue();
    Files.writeString(straggler.ca(), authority.pem() + next.pem());
    ChannelCredentials old = straggler.security(watcher).peers();
    ChannelCredentials halfway = caller(next, authority);
    ChannelCredentials renewed = caller(next, next);
    assertThat(Probe.once(node, halfway, HEALTH)).isEqualTo(UNAVAILABLE);

    try (Probe connected = new Probe(node, old)) {
      assertThat(connected.call(HEALTH).getCode()).isEqualTo(OK);
      // A key that does not fit its certificate leaves the pair before it in use.
      Files.writeString(identity.key(), Files.readString(straggler.key()));
      Files.writeString(identity.ca(), authority.pem() + next.pem());
      eventually(() -> assertThat(Probe.once(node, halfway, HEALTH)).isEqualTo(OK));

      next.reissue(identity, Authority.service());
      eventually(() -> assertThat(Probe.once(node, renewed, HEALTH)).isEqualTo(OK));
      assertThat(Probe.once(node, old, HEALTH)).isEqualTo(OK);

      Files.writeString(identity.ca(), next.pem());
      eventually(() -> assertThat(Probe.once(node, old, HEALTH)).isEqualTo(UNAVAILABLE));
      assertThat(Probe.once(node, renewed, HEALTH)).isEqualTo(OK);
      assertThat(connected.call(HEALTH).getCode()).isEqualTo(OK);
    }
  }
}
