package akin.common;

import com.google.common.net.HostAndPort;
import io.grpc.ManagedChannel;

/** Opens channels to other processes. They live until they are shut down, or the process stops. */
public interface Dialer {
  ManagedChannel connect(HostAndPort address);
}
