package akin.cli;

import akin.common.Errors;
import akin.common.security.ApiKey;
import akin.common.security.ClientSecurity;
import akin.common.security.OptionFile;
import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import io.grpc.ChannelCredentials;
import io.grpc.StatusException;
import io.netty.handler.ssl.NotSslRecordException;
import java.io.IOException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options with which a client proves itself, and checks the server. The flags have a fallback
 * value because picocli would otherwise have them turn off what their variables turned on.
 */
final class SecurityOptions {
  @Option(
      names = "--key-file",
      paramLabel = "FILE",
      defaultValue = "${env:AKIN_KEY_FILE}",
      description = "Holds the API key; also AKIN_KEY_FILE. Default: the key in AKIN_KEY.")
  @Nullable String keyFile;

  @Option(
      names = "--tls",
      defaultValue = "${env:AKIN_TLS:-false}",
      fallbackValue = "true",
      description = "Uses TLS, and trusts the system's CAs; also AKIN_TLS.")
  boolean tls;

  @Option(
      names = "--tls-ca",
      paramLabel = "FILE",
      defaultValue = "${env:AKIN_TLS_CA}",
      description = "Uses TLS, and trusts only this CA; also AKIN_TLS_CA.")
  @Nullable String ca;

  @Option(
      names = "--mesh",
      defaultValue = "${env:AKIN_MESH:-false}",
      fallbackValue = "true",
      description = "States that a service mesh encrypts the key on its way; also AKIN_MESH.")
  boolean mesh;

  ChannelCredentials toward(HostAndPort server) throws IOException {
    return new ClientSecurity(key(), tls, file("--tls-ca", ca), mesh).toward(server);
  }

  private @Nullable ApiKey key() throws IOException {
    OptionFile file = file("--key-file", keyFile);
    if (file != null) {
      return ApiKey.parse(file.read(), file.toString());
    }
    String text = System.getenv("AKIN_KEY");
    return Strings.isNullOrEmpty(text) ? null : ApiKey.parse(text, "AKIN_KEY");
  }

  /** An empty variable counts as unset. */
  private static @Nullable OptionFile file(String option, @Nullable String name) {
    return name == null || name.isEmpty() ? null : new OptionFile(option, Path.of(name));
  }

  /** Says what to do about a server that listens, but did not answer a greeting. */
  String explain(HostAndPort server, StatusException failure) {
    List<Throwable> causes = Throwables.getCausalChain(failure);
    if (causes.stream().anyMatch(NotSslRecordException.class::isInstance)) {
      return server + " does not use TLS; check --server, --tls and --tls-ca";
    }
    if (causes.stream().anyMatch(CertificateException.class::isInstance)) {
      return "the certificate of %s is not to be trusted (%s); give its CA with --tls-ca, and a name that it bears with --server"
          .formatted(server, causes.getLast().getMessage());
    }
    boolean plaintext = !tls && Strings.isNullOrEmpty(ca);
    return "%s does not answer as a gRPC port (%s); check --server%s"
        .formatted(
            server,
            Errors.describe(failure.getStatus()),
            plaintext ? ", and pass --tls or --tls-ca if it uses TLS" : "");
  }
}
