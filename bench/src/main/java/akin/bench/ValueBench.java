package akin.bench;

import akin.engine.distance.DistanceSpec;
import akin.engine.distance.geometry.Geometries;
import akin.engine.search.Neighbor;
import akin.engine.search.Tolerance;
import akin.engine.value.Value;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The engine alone, on bits or geometries. Argument: the collection's folder. */
public final class ValueBench implements Contender<Value> {
  private final Path folder;
  private final Engine engine;

  private ValueBench(Path folder, Engine engine) {
    this.folder = folder;
    this.engine = engine;
  }

  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    try (Engine engine = new Engine(Files.createDirectory(folder.resolve("store")), "exact")) {
      Console.serve(
          new QueryFiles<>(query -> valueOf(query.getBits(), query.getGeometry())),
          new ValueBench(folder, engine));
    }
  }

  private static Value valueOf(ByteString bits, String geometry) {
    return bits.isEmpty() ? Geometries.parse(geometry) : Value.wrap(bits.toByteArray());
  }

  @Override
  public void load() throws Exception {
    FeatureSchema feature = Messages.collection(folder).getSchema().getFeatures(0);
    List<FeatureValue> stored =
        Lists.transform(Messages.items(folder), item -> item.getFeatures(0));
    engine.load(
        Lists.transform(stored, value -> valueOf(value.getBits(), value.getGeometry())),
        new DistanceSpec(feature.getDistance(), feature.getDimension()));
  }

  @Override
  public List<List<Neighbor>> search(List<Value> queries, Pass how) throws Exception {
    return engine.search(queries, how.k(), Tolerance.EXACT);
  }
}
