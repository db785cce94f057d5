package akin.bench;

import akin.engine.search.Neighbor;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Something that is timed. The id of each item is its row number. */
interface Contender<Q> {
  /** Stores the workload's items, and returns once they are durable and fully indexed. */
  void load() throws Exception;

  /** Drops all that is stored. */
  default void clear() throws Exception {
    throw new UnsupportedOperationException("this contender is loaded once");
  }

  /** Answers the queries of one call. */
  List<List<Neighbor>> search(List<Q> queries, Pass how) throws Exception;

  /** Returns what it has counted since the last call, such as true distances. */
  default Map<String, Long> takeCounts() {
    return Map.of();
  }

  /** Writes each pair of a join as two rows and a distance, and returns the seconds it took. */
  default double join(Pass how, Path pairs) throws Exception {
    throw new UnsupportedOperationException("this contender has no join");
  }

  /** Stores the next rows again, which leaves all true answers as they are. */
  default void rewrite(int count) throws Exception {
    throw new UnsupportedOperationException("this contender is not measured under writes");
  }
}
