package akin.bench;

import java.io.IOException;
import java.util.function.IntFunction;

/** The queries of a pass, by number. */
interface Queries<Q> {
  /** Returns those that are reported. */
  IntFunction<Q> timed(Pass how) throws IOException;

  /** Returns others, which repeat without end. */
  IntFunction<Q> warmUp(Pass how) throws IOException;
}
