package akin.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.protobuf.services.HealthStatusManager;
import io.grpc.stub.StreamObserver;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.exporter.HTTPServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/** A process's HTTP port, which serves {@code /metrics}, {@code /healthz} and {@code /readyz}. */
final class HttpPort implements AutoCloseable {
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

  private final HttpServer server;
  private final ListenSettings settings;

  HttpPort(ListenSettings settings, CollectorRegistry registry, HealthStatusManager health)
      throws IOException {
    this.settings = settings;
    server = HttpServer.create(new InetSocketAddress(settings.host(), settings.httpPort()), 0);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext("/metrics", guarded(new HTTPServer.HTTPMetricHandler(registry)));
    // Probes come under any name and without credentials, and learn only a yes or a no.
    server.createContext("/healthz", exchange -> answer(exchange, true));
    server.createContext("/readyz", exchange -> answer(exchange, isServing(health, exchange)));
    server.start();
  }

  int port() {
    return server.getAddress().getPort();
  }

  /** Turns away other sites' pages, also those that have pointed their own name at loopback. */
  private HttpHandler guarded(HttpHandler handler) {
    boolean open = settings.behindMesh() || settings.openMetrics();
    return exchange -> {
      try (HttpExchange _ = exchange) {
        Headers headers = exchange.getRequestHeaders();
        String host = String.valueOf(headers.getFirst("Host"));
        String origin = headers.getFirst("Origin");
        if (!open
            && !(settings.host().isLoopbackAddress() && LOOPBACK_HOST.matcher(host).matches())) {
          send(exchange, 403, "beyond loopback, metrics need --open-metrics or --mesh");
        } else if (origin != null && !origin.endsWith("://" + host)) {
          send(exchange, 403, "other sites' pages may not read this");
        } else {
          handler.handle(exchange);
        }
      }
    };
  }

  private static void answer(HttpExchange exchange, boolean yes) throws IOException {
    try (exchange) {
      send(exchange, yes ? 200 : 503, yes ? "ok" : "not serving");
    }
  }

  private static void send(HttpExchange exchange, int status, String line) throws IOException {
    byte[] body = (line + "\n").getBytes(UTF_8);
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
    } else {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  /** The manager tells a status only through its service. {@code ?service=NAME} names which. */
  private static boolean isServing(HealthStatusManager health, HttpExchange exchange) {
    String query = Strings.nullToEmpty(exchange.getRequestURI().getQuery());
    String service = query.startsWith("service=") ? query.substring("service=".length()) : "";
    CompletableFuture<Boolean> serving = new CompletableFuture<>();
    ((HealthGrpc.AsyncService) health.getHealthService())
        .check(
            HealthCheckRequest.newBuilder().setService(service).build(),
            new StreamObserver<>() {
              @Override
              public void onNext(HealthCheckResponse response) {
                serving.complete(response.getStatus() == ServingStatus.SERVING);
              }

              @Override
              public void onError(Throwable failure) {
                serving.complete(false);
              }

              @Override
              public void onCompleted() {}
            });
    return serving.join();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
