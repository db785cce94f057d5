package akin.cli.output;

import akin.v1.BatchSearchResponse;
import akin.v1.Hit;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.PrintWriter;

/** Prints a line of JSON for each answer. One that fails midway leaves its line unfinished. */
public final class JsonAnswers implements Answers {
  private final PrintWriter out;
  private boolean started;
  private String separator = "";

  public JsonAnswers(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void print(BatchSearchResponse run, Caption caption) {
    if (!started) {
      out.print("{\"hits\":[");
      separator = "";
    }
    for (Hit hit : run.getHitsList()) {
      out.print(separator + Json.of(hit));
      separator = ",";
    }
    started = !run.getLast();
    if (run.getLast()) {
      out.print("]");
      finish(ending(run), caption);
    }
  }

  @Override
  public void print(long count, Caption caption) {
    out.print("{\"count\":" + count);
    JsonObject keys = new JsonObject();
    keys.addProperty("exact", true);
    finish(keys, caption);
  }

  private static JsonObject ending(BatchSearchResponse run) {
    JsonObject keys = new JsonObject();
    keys.addProperty("exact", run.getExact());
    if (!run.getExact()) {
      keys.asMap().putAll(Json.of(run.getCertificate()).asMap());
    }
    if (run.getMissingShardsCount() > 0) {
      keys.add("missingShards", new Gson().toJsonTree(run.getMissingShardsList()));
    }
    if (run.getStale()) {
      keys.addProperty("stale", true);
    }
    if (!run.getNextPageToken().isEmpty()) {
      keys.addProperty("nextPageToken", run.getNextPageToken());
    }
    if (run.hasExplanation()) {
      keys.add("explanation", Json.of(run.getExplanation()));
    }
    return keys;
  }

  private void finish(JsonObject keys, Caption caption) {
    keys.asMap().putAll(caption.keys().asMap());
    keys.asMap().forEach((key, value) -> out.print(",\"" + key + "\":" + value));
    out.println("}");
  }
}
