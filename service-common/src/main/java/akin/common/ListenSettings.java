package akin.common;

import static com.google.common.base.Preconditions.checkArgument;

import akin.common.security.Security;
import java.net.InetAddress;

/**
 * Where a service listens, and for whom. Port 0 stands for any free port.
 *
 * @param behindMesh the operator's word that a service mesh authenticates and encrypts the traffic
 * @param openMetrics the operator's word that whoever reaches the HTTP port may read the metrics
 */
public record ListenSettings(
    InetAddress host,
    int port,
    int httpPort,
    boolean behindMesh,
    boolean openMetrics,
    Security security) {
  public ListenSettings {
    checkArgument(
        port >= 0 && port <= 65_535 && httpPort >= 0 && httpPort <= 65_535,
        "ports must be from 0 to 65535");
    checkArgument(
        host.isLoopbackAddress() || behindMesh || security.lacking().isEmpty(),
        "anyone who can reach %s could read and delete everything; give %s, listen on 127.0.0.1, or pass --mesh if a service mesh authenticates and encrypts the traffic",
        host.getHostAddress(),
        security.lacking());
  }

  /** Without TLS or keys. */
  public ListenSettings(InetAddress host, int port, int httpPort, boolean behindMesh) {
    this(host, port, httpPort, behindMesh, false, Security.NONE);
  }
}
