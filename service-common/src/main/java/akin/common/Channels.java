package akin.common;

import com.google.common.net.HostAndPort;
import io.grpc.ManagedChannel;
import io.grpc.netty.NettyChannelBuilder;
import java.util.concurrent.TimeUnit;

/** Opens connections to services. */
public final class Channels {
  private Channels() {}

  /** Connects lazily. Callers block, so their replies need no thread of their own. */
  public static ManagedChannel to(HostAndPort address) {
    return NettyChannelBuilder.forAddress(address.getHost(), address.getPort())
        .usePlaintext()
        .directExecutor()
        .keepAliveTime(ServiceHost.KEEP_ALIVE.toSeconds(), TimeUnit.SECONDS)
        .build();
  }
}
