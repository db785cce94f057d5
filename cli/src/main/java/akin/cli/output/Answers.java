package akin.cli.output;

import akin.v1.BatchSearchResponse;
import com.google.gson.JsonObject;

/** Prints the answers to queries as they arrive. */
public interface Answers {
  /**
   * What tells a query from the others.
   *
   * @param heading for people; may be empty
   * @param keys for JSON
   */
  record Caption(String heading, JsonObject keys) {
    public Caption(String heading) {
      this(heading, new JsonObject());
    }
  }

  /** Prints a run of an answer. */
  void print(BatchSearchResponse run, Caption caption);

  /** Prints how many hits a query has. */
  void print(long count, Caption caption);
}
