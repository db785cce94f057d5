package akin.bench;

import akin.engine.search.Neighbor;
import java.util.List;

/** Something that is timed. The id of each vector is its row number. */
interface Contender {
  /** Stores the workload's vectors, and returns once they are durable and fully indexed. */
  void load() throws Exception;

  /** Drops all that is stored. */
  default void clear() throws Exception {
    throw new UnsupportedOperationException("this contender is loaded once");
  }

  /** Answers the queries of one call. */
  List<List<Neighbor>> search(List<float[]> queries, Pass how) throws Exception;

  /** Stores the next rows again, which leaves all true answers as they are. */
  default void rewrite(int count) throws Exception {
    throw new UnsupportedOperationException("this contender is not measured under writes");
  }
}
