package akin.cli;

import akin.common.security.OptionFile;
import akin.common.security.Security;
import akin.common.security.Tls;
import akin.common.security.Watcher;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import javax.net.ssl.TrustManager;

/** A CA for tests. */
final class Authority {
  /** The files of a service. */
  record Identity(Path certificate, Path key, Path ca) {
    Object[] options() {
      return new Object[] {"--tls-cert", certificate, "--tls-key", key, "--tls-ca", ca};
    }

    Tls tls(Watcher watcher) throws IOException {
      return new Tls(
          new OptionFile("--tls-cert", certificate), new OptionFile("--tls-key", key), watcher);
    }

    TrustManager trust(Watcher watcher) throws IOException {
      return Tls.trusting(new OptionFile("--tls-ca", ca), watcher);
    }

    Security security(Watcher watcher) throws IOException {
      return Security.internal(tls(watcher), trust(watcher));
    }
  }

  final Path file;
  private final X509Bundle root;

  /** All have one name, so that only their keys tell them apart. */
  Authority(Path folder) throws Exception {
    root = valid().subject("CN=Test CA").setIsCertificateAuthority(true).buildSelfSigned();
    file = Files.writeString(Files.createTempFile(folder, "ca", ".pem"), pem());
  }

  String pem() {
    return root.getCertificatePEM();
  }

  /** Describes the certificate of a service at 127.0.0.1. */
  static CertificateBuilder service() {
    return valid()
        .subject("CN=Test service")
        .addSanIpAddress("127.0.0.1")
        .addExtendedKeyUsageServerAuth()
        .addExtendedKeyUsageClientAuth();
  }

  private static CertificateBuilder valid() {
    return new CertificateBuilder()
        .notBefore(Instant.now().minus(Duration.ofDays(2)))
        .notAfter(Instant.now().plus(Duration.ofDays(2)));
  }

  Identity issue() throws Exception {
    return issue(service());
  }

  Identity issue(CertificateBuilder certificate) throws Exception {
    Path folder = Files.createTempDirectory(file.getParent(), "identity");
    Identity identity =
        new Identity(
            folder.resolve("tls.crt"), folder.resolve("tls.key"), folder.resolve("ca.crt"));
    Files.writeString(identity.ca, pem());
    reissue(identity, certificate);
    return identity;
  }

  /** Replaces a certificate and its key, and leaves the file of the CA. */
  void reissue(Identity identity, CertificateBuilder certificate) throws Exception {
    X509Bundle issued = certificate.buildIssuedBy(root);
    Files.writeString(identity.certificate, issued.getCertificatePEM());
    Files.writeString(identity.key, issued.getPrivateKeyPEM());
  }
}
