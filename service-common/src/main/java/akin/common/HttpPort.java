package akin.common;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.exporter.HTTPServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/** A process's HTTP port, which serves {@code /metrics}. */
final class HttpPort implements AutoCloseable {
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

  private final HttpServer server;
  private final boolean behindMesh;

  HttpPort(ListenSettings settings, CollectorRegistry registry) throws IOException {
    behindMesh = settings.behindMesh();
    server = HttpServer.create(new InetSocketAddress(settings.host(), settings.httpPort()), 0);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext("/metrics", guarded(new HTTPServer.HTTPMetricHandler(registry)));
    server.start();
  }

  int port() {
    return server.getAddress().getPort();
  }

  /** Turns away other sites' pages, also those that have pointed their own name at loopback. */
  private HttpHandler guarded(HttpHandler handler) {
    return exchange -> {
      try (HttpExchange _ = exchange) {
        Headers headers = exchange.getRequestHeaders();
        String host = String.valueOf(headers.getFirst("Host"));
        String origin = headers.getFirst("Origin");
        boolean ownHost = behindMesh || LOOPBACK_HOST.matcher(host).matches();
        if (ownHost && (origin == null || origin.endsWith("://" + host))) {
          handler.handle(exchange);
        } else {
          exchange.sendResponseHeaders(403, -1);
        }
      }
    };
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
