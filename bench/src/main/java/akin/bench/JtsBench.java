package akin.bench;

import static java.util.Objects.requireNonNull;

import akin.engine.search.Id;
import akin.engine.search.Neighbor;
import akin.v1.Item;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.index.strtree.ItemDistance;
import org.locationtech.jts.index.strtree.STRtree;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;
import org.locationtech.jts.operation.distance.IndexedFacetDistance;

/**
 * The k-nearest search of JTS's STRtree. Argument: the collection's folder. A pass's variant names
 * the routine of the distance and the capacity of a node, as in "plain 4" or "indexed 10".
 */
public final class JtsBench implements Contender<Geometry> {
  private record Shape(Id id, Geometry geometry) {}

  private final Path folder;
  private final Map<String, STRtree> trees = Map.of("4", new STRtree(4), "10", new STRtree(10));

  private JtsBench(Path folder) {
    this.folder = folder;
  }

  public static void main(String[] arguments) throws Exception {
    Console.serve(
        new QueryFiles<>(query -> parse(query.getGeometry())), new JtsBench(Path.of(arguments[0])));
  }

  private static Geometry parse(String wkt) {
    try {
      return new WKTReader().read(wkt);
    } catch (ParseException e) {
      throw new IllegalArgumentException(e);
    }
  }

  @Override
  public void load() throws IOException {
    for (Item item : Messages.items(folder)) {
      Geometry geometry = parse(item.getFeatures(0).getGeometry());
      Shape shape = new Shape(Id.of(item.getId()), geometry);
      trees.values().forEach(tree -> tree.insert(geometry.getEnvelopeInternal(), shape));
    }
    trees.values().forEach(STRtree::build);
  }

  @Override
  public List<List<Neighbor>> search(List<Geometry> queries, Pass how) {
    return queries.stream().map(query -> nearest(query, how)).toList();
  }

  /** The tree returns no distances, and the view that finds them again is read after the timing. */
  private List<Neighbor> nearest(Geometry query, Pass how) {
    ToDoubleFunction<Geometry> measure =
        how.variant().startsWith("indexed") ? indexed(query) : query::distance;
    ItemDistance distance = (item, _) -> measure.applyAsDouble(((Shape) item.getItem()).geometry());
    STRtree tree =
        requireNonNull(trees.get(how.variant().substring(how.variant().indexOf(' ') + 1)));
    Object[] found = tree.nearestNeighbour(query.getEnvelopeInternal(), query, distance, how.k());
    return Lists.transform(
        Lists.transform(Arrays.asList(found), Shape.class::cast),
        shape -> new Neighbor(measure.applyAsDouble(shape.geometry()), shape.id()));
  }

  /** Facets do not show that one shape lies within the other. */
  private static ToDoubleFunction<Geometry> indexed(Geometry query) {
    IndexedFacetDistance facets = new IndexedFacetDistance(query);
    PreparedGeometry prepared = PreparedGeometryFactory.prepare(query);
    return other -> prepared.intersects(other) ? 0 : facets.distance(other);
  }
}
