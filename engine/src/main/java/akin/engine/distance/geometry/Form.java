package akin.engine.distance.geometry;

import com.google.common.base.Ascii;
import java.util.Arrays;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;

/** The types of geometries, as WKT names them. */
enum Form {
  POINT(1),
  LINESTRING(2),
  POLYGON(3),
  MULTIPOINT(4),
  MULTILINESTRING(5),
  MULTIPOLYGON(6),
  GEOMETRYCOLLECTION(7);

  /** What is stored: the type's number in WKB. */
  final int code;

  Form(int code) {
    this.code = code;
  }

  static Form withCode(int code) {
    return Arrays.stream(values()).filter(form -> form.code == code).findFirst().orElseThrow();
  }

  /** A ring counts as a line. */
  static Form of(Geometry geometry) {
    return geometry instanceof LineString
        ? LINESTRING
        : valueOf(Ascii.toUpperCase(geometry.getGeometryType()));
  }

  /** Tells whether it consists of vertices, and not of other parts. */
  boolean isPath() {
    return this == POINT || this == LINESTRING;
  }
}
