package akin.extractor.media;

import static akin.common.Errors.invalid;
import static com.google.common.util.concurrent.MoreExecutors.directExecutor;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import akin.common.Errors;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.io.ByteStreams;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.bytedeco.ffmpeg.ffmpeg;
import org.bytedeco.javacpp.Loader;

/**
 * Runs FFmpeg's programs on one file. They are child processes, so a file that crashes or hangs a
 * decoder fails only its own call. They get the file as their standard input and may use no other
 * protocol, so a playlist can open neither a path nor a URL.
 */
final class Ffmpeg {
  private static final Supplier<File> FOLDER = Suppliers.memoize(Ffmpeg::unpack);

  private static final String GUARDS =
      "-v error -max_alloc 1100000000 -protocol_whitelist fd -threads 1";
  private static final long OWN_BYTES = 40 << 20;
  private static final int NOT_STARTED = 127;
  private static final int LOG_LINES = 4096;

  private final Content content;
  private final long secondsAllowed;
  private final long bytes;

  /** Takes a program's whole output. */
  interface Reader {
    void read(InputStream output) throws IOException;
  }

  /** A line of the log, which starts with the part of FFmpeg that wrote it, if any. */
  private static final class Failure extends IOException {
    private final String source;

    Failure(String line) {
      super(line.replaceFirst("^(\\[.*?\\] )+", ""));
      source = line.replaceFirst("^(?:\\[(\\S+) @ )?.*", "$1");
    }
  }

  /**
   * Takes the seconds that the file plays, which add to the time allowed, and a guess at memory.
   */
  Ffmpeg(Content content, double seconds, long bytes) {
    this.bytes = OWN_BYTES + bytes;
    this.content = content;
    this.secondsAllowed = 120 + (content.size() >> 20) + (long) (4 * seconds);
  }

  /** Unpacks the programs and their libraries into JavaCPP's cache, and loads none of them here. */
  private static File unpack() {
    try {
      return Loader.cacheResource(ffmpeg.class, Loader.getPlatform() + "/");
    } catch (IOException e) {
      throw cannotStart(e.toString());
    }
  }

  static String program(String name) {
    File program = new File(FOLDER.get(), name);
    program.setExecutable(true);
    return program.getPath();
  }

  /** Runs ffprobe. Options are separated by spaces. */
  void probe(String options, Reader reader) throws IOException {
    var _ = run(program("ffprobe"), options + " fd:", reader);
  }

  /** Returns the container that FFmpeg sees in the first megabyte, without parsing it. */
  Optional<String> container() {
    try {
      // Where no container is allowed, the one that is found names itself in refusing.
      probe("-format_whitelist none", ByteStreams::exhaust);
    } catch (Failure e) {
      return Optional.of(e.source).filter(source -> !source.isEmpty());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    throw new AssertionError("ffprobe has opened a container that is not allowed");
  }

  /** Runs ffmpeg with options for its input and its output, and returns what it has logged. */
  List<String> convert(String input, String output, Reader reader) throws IOException {
    return run(
        program("ffmpeg"),
        "-nostdin -filter_threads 1 -filter_complex_threads 1 %s -i fd: %s -threads 1 pipe:1"
            .formatted(input, output),
        reader);
  }

  private List<String> run(String program, String options, Reader reader) throws IOException {
    List<String> command = new ArrayList<>(List.of(program));
    Splitter.on(' ').omitEmptyStrings().split(GUARDS + " " + options).forEach(command::add);
    return Budget.CHILDREN.spend(bytes, () -> run(command, reader));
  }

  private List<String> run(List<String> command, Reader reader) throws IOException {
    Process child = start(command);
    // Unlike the process's own method, its handle's leaves the pipes for their readers to close.
    Runnable kill = () -> child.toHandle().destroyForcibly();
    Context call = Context.current();
    Context.CancellationListener cancellation = _ -> kill.run();
    call.addListener(cancellation, directExecutor());
    CompletableFuture<Process> inTime = child.onExit().orTimeout(secondsAllowed, TimeUnit.SECONDS);
    var _ = inTime.whenComplete((_, _) -> kill.run());
    CompletableFuture<List<String>> log =
        CompletableFuture.supplyAsync(() -> logOf(child), Thread.ofPlatform().daemon()::start);
    try (InputStream output = child.getInputStream()) {
      reader.read(output);
      check(child.onExit().join().exitValue(), log.join());
      return log.join();
    } catch (IOException e) {
      Errors.throwIfCancelled(call);
      if (inTime.isCompletedExceptionally()) {
        throw invalid("decoding it takes over %,d seconds, which is its limit", secondsAllowed);
      }
      throw e;
    } finally {
      call.removeListener(cancellation);
      kill.run();
    }
  }

  private Process start(List<String> command) {
    try {
      return new ProcessBuilder(command).redirectInput(content.file().toFile()).start();
    } catch (IOException e) {
      throw cannotStart(e.toString());
    }
  }

  private static StatusRuntimeException cannotStart(String reason) {
    return Errors.of(
        Status.FAILED_PRECONDITION, "FFmpeg cannot start on the extractor's machine: %s", reason);
  }

  private static List<String> logOf(Process child) {
    List<String> lines = new ArrayList<>();
    try (BufferedReader log = child.errorReader(ISO_8859_1)) {
      for (String line; (line = log.readLine()) != null; ) {
        if (lines.size() < LOG_LINES || line.startsWith(Clips.TIME_MARK)) {
          lines.add(line);
        }
      }
    } catch (IOException e) {
      lines.add(e.toString());
    }
    return lines;
  }

  private static void check(int exit, List<String> log) throws IOException {
    String first = log.isEmpty() ? "its decoder crashed" : log.getFirst();
    if (exit == NOT_STARTED) {
      throw cannotStart(first + "; install what it lacks");
    }
    if (exit != 0) {
      throw new Failure(first);
    }
  }
}
