package akin.cli;

import akin.common.Channels;
import com.google.common.net.HostAndPort;
import io.grpc.Channel;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthGrpc;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.ConnectException;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that calls a router. */
abstract class ClientCommand implements Callable<Integer> {
  private static final Duration GREETING_TIMEOUT = Duration.ofSeconds(30);

  @Spec CommandSpec spec;

  @Option(
      names = "--server",
      paramLabel = "HOST:PORT",
      defaultValue = "${env:AKIN_SERVER:-localhost:7400}",
      description = "The router; also AKIN_SERVER. Default: ${DEFAULT-VALUE}.")
  HostAndPort server;

  @Mixin SecurityOptions security = new SecurityOptions();

  /** Refuses options that do not go together, before any call. */
  void check(Usage usage) {}

  /** Returns the exit status. */
  abstract int run(Client client) throws IOException, StatusException, InterruptedException;

  @Override
  public Integer call() throws IOException, StatusException, InterruptedException {
    check(usage());
    ManagedChannel channel = Channels.to(server, security.toward(server));
    try {
      greet(channel);
      return run(new Client(channel));
    } catch (StatusException e) {
      if (e.getStatus().getCode() == Status.Code.UNIMPLEMENTED) {
        throw new IOException(server + " is not an Akin router", e);
      }
      if (e.getStatus().getCode() == Status.Code.UNAVAILABLE && e.getCause() != null) {
        throw new IOException("lost the connection to " + server, e);
      }
      throw e;
    } finally {
      channel.shutdownNow();
    }
  }

  /** Real calls may take any time, so this one, with a deadline, finds out if anyone is there. */
  private void greet(Channel channel) throws IOException {
    try {
      HealthGrpc.newBlockingV2Stub(channel)
          .withDeadlineAfter(GREETING_TIMEOUT)
          .check(HealthCheckRequest.getDefaultInstance());
    } catch (StatusException e) {
      throw new IOException(
          e.getCause() instanceof ConnectException
              ? "nothing listens at %s; start a server with \"akin serve\", or name one with --server"
                  .formatted(server)
              : security.explain(server, e),
          e);
    }
  }

  Usage usage() {
    return new Usage(spec.commandLine());
  }

  PrintWriter out() {
    return spec.commandLine().getOut();
  }

  PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
