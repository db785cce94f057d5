package akin.engine.distance.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import akin.engine.distance.Indexed;
import akin.engine.distance.Probe;
import akin.engine.kit.DistanceCheck;
import akin.engine.search.Work;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

class GeometryDistanceTest {
  private static final GeometryDistance DISTANCE = new GeometryDistance();

  private final Random random = new Random(4);

  @ParameterizedTest
  @CsvSource({"0, 1", "-3.3, 0.1", "1e9, 0.001", "0, 1e27", "0, 1e-30"})
  void agreesWithJtsBothWaysRound(double origin, double step) {
    List<Geometry> shapes =
        Stream.generate(new RandomGeometries(random, origin, step, 60)::next).limit(50).toList();
    double[][] distances = shapes.stream().map(s -> distances(s, shapes)).toArray(double[][]::new);
    for (int i = 0; i < shapes.size(); i++) {
      for (int j = 0; j <= i; j++) {
        assertThat(distances[i][j])
            .as("%s to %s", shapes.get(i), shapes.get(j))
            .isEqualTo(distances[j][i])
            .isCloseTo(shapes.get(i).distance(shapes.get(j)), within(1e-12 * step));
      }
    }
  }

  @Tag("simd")
  @ParameterizedTest
  @CsvSource({
    "0, 1, 1",
    "0, 1, 65",
    "-3.3, 0.1, 200",
    "1e9, 0.001, 64",
    "0, 1e27, 9",
    "0, 1e-60, 30"
  })
  void keepsItsPromises(double origin, double step, int rows) {
    RandomGeometries source = new RandomGeometries(random, origin, step, 150);
    List<Value> values = stored(Stream.generate(source::next).limit(rows + 9L).toList());
    DistanceCheck.verify(DISTANCE, values.subList(0, rows), values.subList(rows - 1, rows + 9));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POINT (5 5) | POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0)) | 0
          POINT (5 5) | POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0), (2 2, 7 2, 7 8, 2 8, 2 2)) | 2
          POINT (5 5) | LINESTRING (0 0, 9 0, 9 9, 0 9, 0 0) | 4
          POINT (0.1 0.1) | LINESTRING (-7.7 -7.7, 0.3 0.3) | 0
          POINT (4 5) | LINESTRING (1 1, 1 1) | 5
          LINESTRING (0 0, 1 1) | LINESTRING (4 5, 9 9) | 5
          MULTIPOINT (20 20, 5 2) | POLYGON ((0 0, 9 0, 9 9, 0 0)) | 0
          POINT (5 2) | GEOMETRYCOLLECTION (POLYGON ((0 0, 9 0, 9 9, 0 0)), \
            POLYGON ((0 0, 8 8, 8 0, 0 0))) | 0
          """)
  void knowsInsideFromOutside(String one, String other, double distance) {
    Values row = Values.copyOf(Kind.GEOMETRY, List.of(Geometries.parse(other)));
    assertThat(DISTANCE.from(Geometries.parse(one)).distanceTo(row, 0)).isEqualTo(distance);
  }

  /** Comparing all pairs of their segments would take minutes. */
  @Test
  void measuresLargeShapes() {
    Geometry inner = circle(0.5, 1);
    assertThat(distances(inner, List.of(circle(0, 2)))[0]).isCloseTo(0.5, within(1e-7));
  }

  @Tag("simd")
  @Test
  void theTreeLeadsToFewRows() {
    List<Geometry> lines =
        Stream.<Geometry>generate(new RandomGeometries(random, 0, 1, 2000)::line)
            .limit(3000)
            .toList();
    Indexed indexed = new Indexed(DISTANCE, stored(lines));
    for (Geometry query : lines.subList(0, 3)) {
      Work work = indexed.search(ShapeWriter.write(query), 10, distances(query, lines));
      assertThat(work.distances).isLessThan(25);
      assertThat(work.treeNodes).isLessThan(30);
    }
  }

  @Test
  void refusesOtherBytes() {
    byte[] point = Geometries.parse("POINT (1 2)").bytes();
    for (int length : new int[] {0, point.length - 1, point.length + 1}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> DISTANCE.check(Value.wrap(Arrays.copyOf(point, length))));
    }
  }

  private static Geometry circle(double x, double radius) {
    Coordinate[] path = new Coordinate[100_000];
    double turn = 2 * Math.PI / path.length;
    Arrays.setAll(
        path, i -> new Coordinate(x + radius * Math.cos(i * turn), radius * Math.sin(i * turn)));
    return new GeometryFactory().createLineString(path);
  }

  private static double[] distances(Geometry query, List<Geometry> shapes) {
    Values rows = Values.copyOf(Kind.GEOMETRY, stored(shapes));
    Probe probe = DISTANCE.from(ShapeWriter.write(query));
    return IntStream.range(0, rows.rows())
        .mapToDouble(row -> probe.distanceTo(rows, row))
        .toArray();
  }

  private static List<Value> stored(List<Geometry> shapes) {
    return shapes.stream().map(ShapeWriter::write).toList();
  }
}
