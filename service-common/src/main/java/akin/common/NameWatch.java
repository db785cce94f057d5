package akin.common;

import com.google.common.collect.ImmutableSet;
import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.Uninterruptibles;
import io.grpc.ManagedChannel;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.Security;
import java.time.Duration;
import java.util.Set;

/** Makes a channel follow its host name to new addresses. */
public final class NameWatch {
  /*
   * gRPC looks a name up only when a connection fails. So it would miss a server that joins a name,
   * wait long for one that has vanished, and stay with another that has been given its address.
   */
  private static final Duration PERIOD = Duration.ofSeconds(2);

  private NameWatch() {}

  /** Java and gRPC each keep an answer for 30 seconds, unless told before their first lookup. */
  public static void shortenCaches() {
    Security.setProperty("networkaddress.cache.ttl", "1");
    Security.setProperty("networkaddress.cache.negative.ttl", "1");
    System.setProperty("networkaddress.cache.ttl", "1");
  }

  /** Watches until the channel is shut down. A lookup would pin a virtual thread's carrier. */
  static void follow(String host, ManagedChannel channel) {
    if (!InetAddresses.isInetAddress(host)) {
      Thread.ofPlatform().name("akin-name-watch").daemon().start(() -> watch(host, channel));
    }
  }

  private static void watch(String host, ManagedChannel channel) {
    Set<InetAddress> known = Set.of();
    while (!channel.isShutdown()) {
      try {
        Set<InetAddress> found = ImmutableSet.copyOf(InetAddress.getAllByName(host));
        if (!found.equals(known)) {
          // Running calls go on, and the next one looks the name up.
          channel.enterIdle();
          known = found;
        }
      } catch (UnknownHostException _) {
        // Connections outlast a name server that is down, and calls report a name that is wrong.
      }
      Uninterruptibles.sleepUninterruptibly(PERIOD);
    }
  }
}
