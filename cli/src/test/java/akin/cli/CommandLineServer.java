package akin.cli;

import static akin.cli.Run.ok;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A base for tests that run commands against one server. */
abstract class CommandLineServer extends OneServer {
  @TempDir Path folder;

  /** Runs a command on the test's collection. */
  Run akin(String command, Object... words) {
    return Run.of(
        Stream.concat(Stream.of(command, "--server", addresses.grpc(), name), Arrays.stream(words))
            .toArray());
  }

  /** Returns the answer to each query of a search that must succeed. */
  List<JsonObject> answers(Object... words) {
    return ok(akin("search", Stream.concat(Stream.of("--json"), Arrays.stream(words)).toArray()))
        .lines()
        .map(line -> JsonParser.parseString(line).getAsJsonObject())
        .toList();
  }

  /** Returns the hits of a search of one query, each as "id=distance". */
  List<String> search(Object... words) {
    return found(answers(words).getFirst());
  }

  static List<JsonObject> hits(JsonObject answer) {
    return answer.getAsJsonArray("hits").asList().stream().map(JsonObject.class::cast).toList();
  }

  static List<String> found(JsonObject answer) {
    return hits(answer).stream()
        .map(hit -> hit.get("id").getAsString() + "=" + hit.get("distance"))
        .toList();
  }

  /** Returns what "akin list" says of all collections. */
  String collections() {
    return ok(Run.of("list", "--server", addresses.grpc()));
  }

  Path file(String fileName, String text) throws IOException {
    return Files.writeString(folder.resolve(fileName), text);
  }

  /** Writes JSON whose quotes are given as apostrophes. */
  Path json(String fileName, String text) throws IOException {
    return file(fileName, text.replace('\'', '"'));
  }
}
