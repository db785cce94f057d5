package akin.common.security;

import io.grpc.ChannelCredentials;
import io.grpc.ServerCredentials;
import io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.NettySslContextChannelCredentials;
import io.grpc.netty.NettySslContextServerCredentials;
import io.grpc.util.AdvancedTlsX509KeyManager;
import io.grpc.util.AdvancedTlsX509TrustManager;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.TrustManager;

/** A service's certificate and the CA of its peers. Each new connection uses the latest of both. */
public final class Tls {
  private final KeyManager identity;

  /** Reads the certificate, which its chain may follow, and its private key. */
  public Tls(OptionFile certificate, OptionFile key, Watcher watcher) throws IOException {
    AdvancedTlsX509KeyManager manager = new AdvancedTlsX509KeyManager();
    watcher.watch(
        List.of(certificate, key),
        () -> renew(manager, certificate, key),
        "Keeping the previous certificate");
    identity = manager;
  }

  private static void renew(
      AdvancedTlsX509KeyManager manager, OptionFile certificate, OptionFile key)
      throws IOException {
    X509Certificate[] chain = Pem.certificates(certificate);
    PrivateKey privateKey = Pem.privateKey(key);
    if (!Pem.arePair(chain[0], privateKey)) {
      throw key.problem("it is not the key of the first certificate in " + certificate);
    }
    Instant end = chain[0].getNotAfter().toInstant();
    if (end.isBefore(Instant.now())) {
      throw certificate.problem("it expired at " + end + "; renew it");
    }
    manager.updateIdentityCredentials(chain, privateKey);
  }

  /** Returns what accepts only the certificates of the CAs in a file. */
  public static TrustManager trusting(OptionFile ca, Watcher watcher) throws IOException {
    AdvancedTlsX509TrustManager manager;
    try {
      manager = AdvancedTlsX509TrustManager.newBuilder().build();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
    watcher.watch(
        List.of(ca),
        () -> {
          try {
            manager.updateTrustCredentials(Pem.certificates(ca));
          } catch (GeneralSecurityException e) {
            throw ca.problem(e.toString());
          }
        },
        "Keeping the previous CA");
    return manager;
  }

  /** For a port that anyone may connect to. */
  ServerCredentials serving() throws IOException {
    return NettySslContextServerCredentials.create(build(SslContextBuilder.forServer(identity)));
  }

  /** For a port that only those with a certificate of the CA may connect to. */
  ServerCredentials servingOnly(TrustManager ca) throws IOException {
    return NettySslContextServerCredentials.create(
        build(
            SslContextBuilder.forServer(identity).trustManager(ca).clientAuth(ClientAuth.REQUIRE)));
  }

  /** For calls to a service whose certificate is of the CA, and bears the name that is called. */
  ChannelCredentials calling(TrustManager ca) throws IOException {
    return NettySslContextChannelCredentials.create(
        build(SslContextBuilder.forClient().keyManager(identity).trustManager(ca)));
  }

  /**
   * A resumed session shows no certificate, so by default it would outlast a removed CA by a day.
   */
  private static SslContext build(SslContextBuilder builder) throws IOException {
    return GrpcSslContexts.configure(builder).sessionTimeout(1).build();
  }
}
