package akin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A service in a JVM of its own, which keeps its ports across restarts. */
final class ServiceProcess implements AutoCloseable {
  private static final Pattern LISTENING =
      Pattern.compile("Listening on (\\S+); metrics at http://(\\S+)/metrics");

  private final Path log;
  private final List<String> arguments;
  private final List<String> javaOptions;
  private Process process;
  HostAndPort grpc = HostAndPort.fromParts("127.0.0.1", 0);
  HostAndPort http = grpc;

  /** Launches the service; {@link #ready} waits for it. */
  ServiceProcess(Path folder, Object... arguments) throws IOException {
    this(List.of(), folder, arguments);
  }

  ServiceProcess(List<String> javaOptions, Path folder, Object... arguments) throws IOException {
    this.javaOptions = javaOptions;
    this.log = Files.createTempFile(folder, "service", ".log");
    this.arguments = Arrays.stream(arguments).map(String::valueOf).toList();
    launch();
  }

  /** Returns the command that runs the program in a JVM like this one. */
  static List<String> command(List<String> javaOptions, List<String> arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-Xmx768m",
                "-cp",
                System.getProperty("java.class.path")));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(javaOptions);
    command.add(Main.class.getName());
    command.addAll(arguments);
    return command;
  }

  void launch() throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command(javaOptions, arguments))
            .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
    builder
        .environment()
        .putAll(Map.of("AKIN_PORT", "" + grpc.getPort(), "AKIN_HTTP_PORT", "" + http.getPort()));
    process = builder.start();
  }

  ServiceProcess ready() throws IOException {
    Matcher line = LISTENING.matcher(String.valueOf(process.inputReader(UTF_8).readLine()));
    assertThat(line.matches()).as(log()).isTrue();
    grpc = HostAndPort.fromString(line.group(1));
    http = HostAndPort.fromString(line.group(2));
    return this;
  }

  void restart() throws IOException {
    launch();
    ready();
  }

  /** Sends SIGKILL, and waits for the end. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  void signal(String name) throws IOException, InterruptedException {
    assertThat(
            new ProcessBuilder("bash", "-c", "kill -" + name + " " + process.pid())
                .start()
                .waitFor())
        .isZero();
  }

  /** Sends SIGTERM, and returns the exit status. */
  int terminate() throws InterruptedException {
    process.destroy();
    return exitStatus();
  }

  int exitStatus() throws InterruptedException {
    return process.waitFor();
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  @Override
  public void close() {
    kill();
  }
}
