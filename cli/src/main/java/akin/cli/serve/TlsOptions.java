package akin.cli.serve;

import static com.google.common.base.Preconditions.checkArgument;

import akin.common.security.OptionFile;
import akin.common.security.Security;
import akin.common.security.Tls;
import akin.common.security.Watcher;
import java.io.IOException;
import java.nio.file.Path;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which a service proves itself, and checks its peers. */
final class TlsOptions {
  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "The service's certificate and its chain, in PEM. Turns on TLS.")
  @Nullable Path certificate;

  @Option(
      names = "--tls-key",
      paramLabel = "FILE",
      description = "The certificate's private key, in PEM (PKCS #8).")
  @Nullable Path key;

  @Option(
      names = "--tls-ca",
      paramLabel = "FILE",
      description = "The CA of the services' certificates, for mutual TLS between them.")
  @Nullable Path ca;

  /** The services of a cluster take all three files, or none. */
  void requireCa() {
    checkArgument(
        certificate == null || ca != null,
        "services check one another's certificates; name their CA with --tls-ca");
  }

  Security internal(Watcher watcher) throws IOException {
    requireCa();
    Tls tls = tls(watcher);
    TrustManager trust = trust(watcher);
    return tls == null || trust == null ? Security.NONE : Security.internal(tls, trust);
  }

  Security external(KeysOption keys, Watcher watcher) throws IOException {
    return Security.external(tls(watcher), trust(watcher), keys.file(), watcher);
  }

  private @Nullable Tls tls(Watcher watcher) throws IOException {
    if (certificate != null && key != null) {
      return new Tls(
          new OptionFile("--tls-cert", certificate), new OptionFile("--tls-key", key), watcher);
    }
    checkArgument(
        certificate == null && key == null && ca == null,
        "TLS needs both --tls-cert and --tls-key; for plaintext, give no --tls option and no AKIN_TLS_* variable");
    return null;
  }

  private @Nullable TrustManager trust(Watcher watcher) throws IOException {
    return ca == null ? null : Tls.trusting(new OptionFile("--tls-ca", ca), watcher);
  }
}
