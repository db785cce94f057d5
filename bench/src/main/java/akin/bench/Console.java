package akin.bench;

import akin.engine.store.Searcher;
import com.google.common.base.Stopwatch;
import com.google.gson.Gson;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Answers each line of JSON from {@code bench/console.py} with a line of measured values. */
final class Console {
  enum Step {
    LOAD,
    CLEAR,
    CALIBRATE,
    WARM_UP,
    TIME,
    JOIN
  }

  /** A step, its pass if it searches, and the file for its answers if it is timed. */
  record Request(Step step, Pass how, String answers) {}

  private Console() {}

  static <Q> void serve(Queries<Q> queries, Contender<Q> contender) throws Exception {
    Gson gson = new Gson();
    IO.println("ready");
    for (String line; (line = IO.readln()) != null; ) {
      IO.println(gson.toJson(take(gson.fromJson(line, Request.class), queries, contender)));
    }
  }

  private static Map<String, Number> seconds(Stopwatch watch) {
    return Map.of("seconds", watch.elapsed(TimeUnit.NANOSECONDS) / 1e9);
  }

  private static <Q> Map<String, Number> take(
      Request request, Queries<Q> queries, Contender<Q> contender) throws Exception {
    Pass how = request.how();
    Stopwatch watch = Stopwatch.createStarted();
    return switch (request.step()) {
      case LOAD -> {
        contender.load();
        yield seconds(watch);
      }
      case CALIBRATE -> {
        contender.search(List.of(queries.warmUp(how).apply(0)), how);
        Searcher.awaitCalibrations();
        yield seconds(watch);
      }
      case CLEAR -> {
        contender.clear();
        yield Map.of();
      }
      case WARM_UP ->
          new Race<>(contender, how, queries.warmUp(how), Integer.MAX_VALUE, new Answers(0, 0))
              .run();
      case TIME -> {
        Answers answers = new Answers(how.judged(), how.k());
        int limit = how.clients() == 0 ? how.judged() : Integer.MAX_VALUE;
        contender.takeCounts();
        Map<String, Number> values =
            new HashMap<>(new Race<>(contender, how, queries.timed(how), limit, answers).run());
        values.putAll(contender.takeCounts());
        answers.write(Path.of(request.answers()));
        yield values;
      }
      case JOIN -> Map.of("seconds", contender.join(how, Path.of(request.answers())));
    };
  }
}
