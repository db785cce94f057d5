package akin.common.security;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import io.grpc.ChannelCredentials;
import io.grpc.CompositeChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.NettySslContextChannelCredentials;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * How a client calls a router.
 *
 * @param ca the CA to trust in place of the system's; it implies TLS
 * @param behindMesh the user's word that a service mesh encrypts the traffic
 */
public record ClientSecurity(
    @Nullable ApiKey key, boolean tls, @Nullable OptionFile ca, boolean behindMesh) {
  public ChannelCredentials toward(HostAndPort server) throws IOException {
    if (key == null) {
      return transport();
    }
    checkArgument(
        tls || ca != null || behindMesh || isLoopback(server.getHost()),
        "the API key would travel to %s unencrypted; pass --tls or --tls-ca, or --mesh if a service mesh encrypts the traffic",
        server);
    return CompositeChannelCredentials.create(transport(), key);
  }

  private ChannelCredentials transport() throws IOException {
    if (ca != null) {
      return NettySslContextChannelCredentials.create(
          GrpcSslContexts.forClient().trustManager(Pem.certificates(ca)).build());
    }
    return tls ? TlsChannelCredentials.create() : InsecureChannelCredentials.create();
  }

  /** Other names are not looked up, since the answer may differ when the channel asks. */
  private static boolean isLoopback(String host) {
    return InetAddresses.isInetAddress(host)
        ? InetAddresses.forString(host).isLoopbackAddress()
        : Ascii.equalsIgnoreCase(host, "localhost");
  }
}
