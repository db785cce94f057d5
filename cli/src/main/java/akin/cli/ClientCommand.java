package akin.cli;

import akin.common.Channels;
import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusException;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.ConnectException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that calls a router. */
abstract class ClientCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--server",
      paramLabel = "HOST:PORT",
      defaultValue = "${env:AKIN_SERVER:-localhost:7400}",
      description = "The router; also AKIN_SERVER. Default: ${DEFAULT-VALUE}.")
  HostAndPort server;

  /** Returns the exit status. */
  abstract int run(Client client) throws IOException, StatusException, InterruptedException;

  @Override
  public Integer call() throws IOException, StatusException, InterruptedException {
    ManagedChannel channel = Channels.to(server);
    try {
      return run(new Client(channel));
    } catch (StatusException e) {
      Throwable cause = e.getStatus().getCause();
      if (e.getStatus().getCode() != Status.Code.UNAVAILABLE || cause == null) {
        throw e;
      }
      throw new IOException(
          cause instanceof ConnectException
              ? "nothing listens at %s; start a server with \"akin serve\", or name one with --server"
                  .formatted(server)
              : "cannot reach %s: %s"
                  .formatted(server, Throwables.getRootCause(cause).getMessage()),
          e);
    } finally {
      channel.shutdownNow();
    }
  }

  PrintWriter out() {
    return spec.commandLine().getOut();
  }

  PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
