package akin.cli.serve;

import static com.google.common.base.Preconditions.checkArgument;

import akin.common.Gate;
import akin.common.ListenSettings;
import akin.common.ServiceHost;
import akin.common.security.Security;
import akin.common.security.Watcher;
import com.google.common.base.Strings;
import com.google.inject.Module;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that runs a service until it is told to stop. */
@Command(
    defaultValueProvider = ServiceCommand.Environment.class,
    footer = "%nEach option can also be set by a variable: --http-port by AKIN_HTTP_PORT.")
abstract class ServiceCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "The address to listen on. Default: 127.0.0.1.")
  InetAddress host = InetAddress.getLoopbackAddress();

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The gRPC port; 0 for any free one. Default: ${DEFAULT-VALUE}.")
  int port;

  @Option(
      names = "--http-port",
      paramLabel = "PORT",
      description = "The port of /metrics, /healthz and /readyz. Default: the one after --port.")
  @Nullable Integer httpPort;

  @Option(
      names = "--mesh",
      fallbackValue = "true",
      description =
          "States that a service mesh authenticates and encrypts the traffic. An address other than loopback needs this, or TLS and keys.")
  boolean mesh;

  @Option(
      names = "--open-metrics",
      fallbackValue = "true",
      description = "Serves /metrics beyond loopback, to anyone and unencrypted.")
  boolean openMetrics;

  @Mixin TlsOptions tls = new TlsOptions();
  @Mixin LogOption log = new LogOption();

  @Option(
      names = "--drain-seconds",
      paramLabel = "N",
      description = "How long running calls get to finish on SIGTERM. Default: ${DEFAULT-VALUE}.")
  long drainSeconds = ServiceHost.GRACE.toSeconds();

  @Option(
      names = "--stall-seconds",
      paramLabel = "N",
      description =
          "How long a call waits for a client that neither sends nor reads. Default: ${DEFAULT-VALUE}.")
  int stallSeconds = (int) Gate.USUAL_STALL.toSeconds();

  ServiceCommand(int defaultPort) {
    port = defaultPort;
  }

  /** Returns the service, after starting or connecting to what it needs. */
  abstract Module service(ServiceHost process) throws IOException;

  /** Only other services may call this one, unless it says otherwise. */
  Security security(Watcher watcher) throws IOException {
    return tls.internal(watcher);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    log.apply();
    checkArgument(
        drainSeconds >= 0 && drainSeconds <= 86_400, "--drain-seconds must be from 0 to 86400");
    try (Watcher watcher = new Watcher()) {
      int http = httpPort != null ? httpPort : port == 0 ? 0 : port + 1;
      return serve(new ListenSettings(host, port, http, mesh, openMetrics, security(watcher)));
    }
  }

  private int serve(ListenSettings settings) throws IOException, InterruptedException {
    try (ServiceHost process = new ServiceHost(settings.security().peers())) {
      process.drainFor(Duration.ofSeconds(drainSeconds));
      process.stallAfter(Duration.ofSeconds(stallSeconds));
      ServiceHost.Addresses addresses = process.listen(service(process), settings);
      Thread.setDefaultUncaughtExceptionHandler(ServiceCommand::onUncaught);
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    process.close();
                    // Being told to stop, and stopping, is success; the JVM would report the signal
                    // instead.
                    Runtime.getRuntime().halt(0);
                  }));
      log.announce(
          spec.commandLine().getOut(),
          "Listening on %s; metrics at http://%s/metrics"
              .formatted(addresses.grpc(), addresses.http()));
      new CountDownLatch(1).await();
    }
    return 0;
  }

  /**
   * A process that has lost threads for lack of memory would hang. The log makes a restart safe.
   */
  private static void onUncaught(Thread thread, Throwable failure) {
    try {
      LoggerFactory.getLogger(ServiceCommand.class)
          .error("Thread {} has died", thread.getName(), failure);
    } finally {
      if (failure instanceof OutOfMemoryError) {
        Runtime.getRuntime().halt(1);
      }
    }
  }

  /** Reads the default of {@code --some-option} from {@code AKIN_SOME_OPTION}. */
  static final class Environment implements CommandLine.IDefaultValueProvider {
    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
      if (argument instanceof OptionSpec option && !option.usageHelp()) {
        return Strings.emptyToNull(
            System.getenv(
                "AKIN_"
                    + option
                        .longestName()
                        .substring(2)
                        .replace('-', '_')
                        .toUpperCase(Locale.ROOT)));
      }
      return null;
    }
  }
}
