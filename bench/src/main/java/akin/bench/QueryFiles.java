package akin.bench;

import akin.v1.Query;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The queries in the folder that a pass names, converted before the pass begins. */
final class QueryFiles<Q> implements Queries<Q> {
  private final Function<Query, Q> convert;
  private final Map<Path, List<Q>> files = new HashMap<>();

  QueryFiles(Function<Query, Q> convert) {
    this.convert = convert;
  }

  @Override
  public IntFunction<Q> timed(Pass how) throws IOException {
    return read(Path.of(how.queries(), "timed"))::get;
  }

  @Override
  public IntFunction<Q> warmUp(Pass how) throws IOException {
    List<Q> queries = read(Path.of(how.queries(), "warm-up"));
    return number -> queries.get(number % queries.size());
  }

  private List<Q> read(Path file) throws IOException {
    List<Q> queries = files.get(file);
    if (queries == null) {
      queries = Messages.read(file, Query.parser()).stream().map(convert).toList();
      files.put(file, queries);
    }
    return queries;
  }
}
