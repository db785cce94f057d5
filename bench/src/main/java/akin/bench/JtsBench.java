package akin.bench;

import akin.engine.search.Id;
import akin.engine.search.Neighbor;
import akin.v1.Item;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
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
 * The k-nearest search of JTS's STRtree. Argument: the collection's folder. A pass's variant is
 * "plain" or "indexed", for the routine of the distance.
 */
public final class JtsBench implements Contender<Geometry> {
  /** The search measures every shape in a leaf that it opens, so the default of 10 is slower. */
  private static final int NODE_CAPACITY = 4;

  private record Shape(Id id, Geometry geometry) {}

  private final Path folder;
  private final STRtree tree = new STRtree(NODE_CAPACITY);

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
      tree.insert(geometry.getEnvelopeInternal(), shape);
    }
    tree.build();
  }

  @Override
  public List<List<Neighbor>> search(List<Geometry> queries, Pass how) {
    return queries.stream().map(query -> nearest(query, how)).toList();
  }

  /** The tree returns no distances, and the view that finds them again is read after the timing. */
  private List<Neighbor> nearest(Geometry query, Pass how) {
    ToDoubleFunction<Geometry> measure =
        how.variant().equals("indexed") ? indexed(query) : query::distance;
    ItemDistance distance = (item, _) -> measure.applyAsDouble(((Shape) item.getItem()).geometry());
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
