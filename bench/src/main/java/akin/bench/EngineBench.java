package akin.bench;

import akin.engine.search.Neighbor;
import akin.engine.search.Tolerance;
import java.nio.file.Path;
import java.util.List;

/** The engine alone. Arguments: those of {@link Workload}, the store's folder, the index. */
public final class EngineBench implements Contender {
  private final Workload workload;
  private final Engine engine;
  private final String index;

  private EngineBench(Workload workload, Engine engine, String index) {
    this.workload = workload;
    this.engine = engine;
    this.index = index;
  }

  public static void main(String[] arguments) throws Exception {
    Workload workload = Workload.of(arguments);
    try (Engine engine = new Engine(Path.of(arguments[2]))) {
      Console.serve(workload, new EngineBench(workload, engine, arguments[3]));
    }
  }

  @Override
  public void load() throws Exception {
    engine.load(workload.base(), workload.distance(), index);
  }

  @Override
  public List<List<Neighbor>> search(List<float[]> queries, Pass how) throws Exception {
    if (how.batch() > 0) {
      return engine.batch(queries, how.k());
    }
    Tolerance tolerance = new Tolerance(how.epsilon(), how.recall() == 0 ? 1 : how.recall());
    return List.of(engine.search(queries.getFirst(), how.k(), tolerance));
  }
}
