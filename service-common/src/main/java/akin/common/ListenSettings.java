package akin.common;

import static com.google.common.base.Preconditions.checkArgument;

import java.net.InetAddress;

/**
 * Where a service listens. Port 0 stands for any free port.
 *
 * @param behindMesh the operator's word that a service mesh authenticates and encrypts the traffic
 */
public record ListenSettings(InetAddress host, int port, int httpPort, boolean behindMesh) {
  public ListenSettings {
    checkArgument(
        port >= 0 && port <= 65_535 && httpPort >= 0 && httpPort <= 65_535,
        "ports must be from 0 to 65535");
    checkArgument(
        host.isLoopbackAddress() || behindMesh,
        "anyone who can reach %s could read and delete everything; listen on 127.0.0.1, or pass --mesh if a service mesh authenticates and encrypts the traffic",
        host.getHostAddress());
  }
}
