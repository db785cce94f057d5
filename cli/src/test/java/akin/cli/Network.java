package akin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/**
 * Carries the calls between processes, each of which has an HTTP proxy of its own here. A link that
 * is cut swallows bytes in silence until it is mended, as a real partition does.
 */
final class Network implements AutoCloseable {
  private static final Pattern CONNECT = Pattern.compile("CONNECT \\S+:(\\d+) ");

  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final Map<Integer, String> nameOfPort = new ConcurrentHashMap<>();
  private final Set<Set<String>> cut = ConcurrentHashMap.newKeySet();

  /** Returns the JVM options that make a process call through the network. */
  List<String> attach(String name) throws IOException {
    ServerSocket proxy = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    var _ =
        threads.submit(
            () -> {
              try (proxy) {
                while (true) {
                  Socket caller = proxy.accept();
                  var _ = threads.submit(() -> tunnel(name, caller));
                }
              }
            });
    return List.of(
        "-Dhttps.proxyHost=127.0.0.1",
        "-Dhttps.proxyPort=" + proxy.getLocalPort(),
        "-Dhttp.nonProxyHosts=");
  }

  /** Only such ports can be called. */
  void register(String name, int port) {
    nameOfPort.put(port, name);
  }

  void cut(String one, String other) {
    cut.add(Set.of(one, other));
  }

  void mend() {
    cut.clear();
  }

  private Void tunnel(String from, Socket caller) throws Exception {
    try (caller) {
      StringBuilder head = new StringBuilder();
      for (int next;
          head.indexOf("\r\n\r\n") < 0 && (next = caller.getInputStream().read()) >= 0; ) {
        head.append((char) next);
      }
      int port =
          Integer.parseInt(CONNECT.matcher(head).results().findFirst().orElseThrow().group(1));
      Set<String> link = Set.of(from, nameOfPort.get(port));
      awaitMended(link);
      try (Socket callee = new Socket(InetAddress.getLoopbackAddress(), port)) {
        caller.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
        var _ = threads.submit(() -> pump(callee, caller, link));
        return pump(caller, callee, link);
      }
    }
  }

  private Void pump(Socket from, Socket to, Set<String> link) throws Exception {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[1 << 16];
      for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
        awaitMended(link);
        to.getOutputStream().write(buffer, 0, count);
      }
      return null;
    }
  }

  private void awaitMended(Set<String> link) throws InterruptedException {
    while (cut.contains(link)) {
      Thread.sleep(20);
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
