package akin.engine.distance.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import akin.engine.value.Value;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

class GeometriesTest {
  @ParameterizedTest
  @CsvSource({"0, 1", "-3.3, 0.1", "1e9, 0.001", "0, 1e27", "0, 1e-30"})
  void formatsWhatParsesToTheSameBits(double origin, double step) throws ParseException {
    RandomGeometries source = new RandomGeometries(new Random(4), origin, step, 60);
    for (int trial = 0; trial < 30; trial++) {
      Geometry geometry = source.next();
      Value value = ShapeWriter.write(geometry);
      String text = Geometries.format(value);
      assertThat(new WKTReader().read(text).equalsExact(geometry)).as(text).isTrue();
      assertThat(Geometries.parse(text).bytes()).isEqualTo(value.bytes());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          point(1 -0.0) | POINT (1 -0)
          POINT ZM (1 2 3 4) | POINT (1 2)
          LINESTRING (1 2 NaN, 4.9e-324 1e30 6) | LINESTRING (1 2, 4.9E-324 1E30)
          LINEARRING (0 0, 1 0, 1 1, 0 0) | LINESTRING (0 0, 1 0, 1 1, 0 0)
          {"type": "Point", "coordinates": [0.1, 2, 3], "note": "#\\"]"} | POINT (0.1 2)
          {"type": "MultiPoint", "coordinates": [[1, 2], [3, 4]]} | MULTIPOINT ((1 2), (3 4))
          {"type": "GeometryCollection", "geometries": [{"type": "Polygon", "coordinates": \
            [[[0, 0], [1, 0], [1, 1], [0, 0]]]}]} | GEOMETRYCOLLECTION (POLYGON ((0 0, 1 0, 1 1, 0 0)))
          """)
  void readsBothFormats(String text, String wkt) {
    assertThat(Geometries.format(Geometries.parse(" " + text + "\n"))).isEqualTo(wkt);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POLYGON ((0 0, 2 4, 2 0, 0 4, 0 0)) | is an invalid polygon: self-intersection at (1, 2)
          POLYGON ((0 0, 4 0, 4 4, 0 0), (7 7, 8 7, 8 8, 7 7)) | hole lies outside shell
          MULTIPOLYGON (((0 0, 4 0, 4 4, 0 0)), ((1 0, 5 0, 5 4, 1 0))) | is an invalid polygon
          GEOMETRYCOLLECTION (POLYGON ((0 0, 2 4, 2 0, 0 4, 0 0))) | is an invalid polygon
          POLYGON ((0 0, 4 0, 4 4, 0 4)) | closed
          LINESTRING (1 2) | is not valid WKT
          '' | is blank
          POINT EMPTY | is an empty geometry
          GEOMETRYCOLLECTION (POINT (1 2), POINT EMPTY) | has an empty part
          POLYGON ((0 0, 4 0, 4 4, 0 0), EMPTY) | has an empty part
          POINT (1 NaN) | not a number
          POINT (1e999 0) | has the coordinate Infinity
          POINT (0 -2e30) | the limit is 1E30
          POINT (1 2) POINT (3 4) | is followed by "POINT (3 4)"
          POINT (1 2)) | is followed by ")"
          POINT (1 2 | is not valid WKT
          CIRCLE (1 2) | is not valid WKT
          {"type": "Point", "coordinates": [1, 2]} x | is not valid GeoJSON
          {"type": "Point", "coordinates": [1]} | missing
          {"type": "LineString", "coordinates": [[1, 2], []]} | missing
          {"type": "LineString", "coordinates": [1, 2]} | is not valid GeoJSON
          {"type": "Point", "coordinates": ["1", "2"]} | is not valid GeoJSON
          {"type": "Feature", "geometry": null} | give a geometry alone
          {"type": "Point"} | is an empty geometry
          {"coordinates": [1, 2]} | is not valid GeoJSON
          """)
  void refusesWithTheReason(String text, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Geometries.parse(text))
        .withMessageContaining(reason);
  }

  @Test
  void refusesDeepNesting() {
    String[] openings = {
      "GEOMETRYCOLLECTION (",
      "GEOMETRYCOLLECTION ( # )\n",
      "{\"type\": \"GeometryCollection\", \"note\": \"]}\", \"geometries\": ["
    };
    for (String opening : openings) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Geometries.parse(opening.repeat(20_000)))
          .withMessageMatching("nests more than 32 .*|.*'#'");
    }
  }
}
