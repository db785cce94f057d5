package akin.bench;

import akin.engine.distance.DistanceSpec;
import akin.engine.search.Neighbor;
import akin.engine.search.Tolerance;
import akin.engine.value.Value;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.List;

/** The engine alone. Arguments: those of {@link Workload}, the store's folder, the index. */
public final class EngineBench implements Contender<float[]> {
  private final Workload workload;
  private final Engine engine;

  private EngineBench(Workload workload, Engine engine) {
    this.workload = workload;
    this.engine = engine;
  }

  public static void main(String[] arguments) throws Exception {
    Workload workload = Workload.of(arguments);
    try (Engine engine = new Engine(Path.of(arguments[2]), arguments[3])) {
      Console.serve(workload, new EngineBench(workload, engine));
    }
  }

  @Override
  public void load() throws Exception {
    engine.load(
        Iterables.transform(workload.base(), Value::of),
        new DistanceSpec(workload.distance(), workload.base().columns()));
  }

  @Override
  public List<List<Neighbor>> search(List<float[]> queries, Pass how) throws Exception {
    return engine.search(
        Lists.transform(queries, Value::of),
        how.k(),
        new Tolerance(how.epsilon(), how.recall() == 0 ? 1 : how.recall()));
  }
}
