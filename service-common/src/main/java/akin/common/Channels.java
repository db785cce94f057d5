package akin.common;

import com.google.common.net.HostAndPort;
import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.netty.NettyChannelBuilder;
import java.util.concurrent.TimeUnit;

/** Opens connections to services. */
public final class Channels {
  private Channels() {}

  /** Connects in plaintext. */
  public static ManagedChannel to(HostAndPort address) {
    return to(address, InsecureChannelCredentials.create());
  }

  /** Connects lazily. Callers block, so their replies need no thread of their own. */
  public static ManagedChannel to(HostAndPort address, ChannelCredentials credentials) {
    return builder(address, credentials).build();
  }

  static NettyChannelBuilder builder(HostAndPort address, ChannelCredentials credentials) {
    return NettyChannelBuilder.forAddress(address.getHost(), address.getPort(), credentials)
        .directExecutor()
        .keepAliveTime(ServiceHost.KEEP_ALIVE.toSeconds(), TimeUnit.SECONDS);
  }
}
