package akin.common.security;

import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.InsecureServerCredentials;
import io.grpc.ServerCredentials;
import io.grpc.ServerInterceptor;
import java.io.IOException;
import java.util.List;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * How a process guards its gRPC port, and calls other services.
 *
 * @param checks what each call must pass
 * @param lacking the options still needed to authenticate and encrypt all calls; empty if none
 */
public record Security(
    ServerCredentials port,
    List<ServerInterceptor> checks,
    ChannelCredentials peers,
    String lacking) {
  public static final Security NONE =
      new Security(
          InsecureServerCredentials.create(),
          List.of(),
          InsecureChannelCredentials.create(),
          "--tls-cert, --tls-key and --tls-ca");

  /** For an index node or an extractor, whose callers prove themselves by a certificate. */
  public static Security internal(Tls tls, TrustManager ca) throws IOException {
    return new Security(tls.servingOnly(ca), List.of(), tls.calling(ca), "");
  }

  /** For the public API, whose callers prove themselves by a key. */
  public static Security external(
      @Nullable Tls tls, @Nullable TrustManager ca, @Nullable OptionFile keys, Watcher watcher)
      throws IOException {
    return new Security(
        tls == null ? NONE.port : tls.serving(),
        keys == null ? List.of() : List.of(new KeyCheck(keys, watcher)),
        tls == null || ca == null ? NONE.peers : tls.calling(ca),
        tls == null
            ? (keys == null ? "--keys, " : "") + "--tls-cert and --tls-key"
            : keys == null ? "--keys" : "");
  }
}
