package akin.engine.distance.geometry;

import com.google.common.base.Ascii;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;

/** The types of geometries, as WKT names them. Their ordinals are stored. */
enum Form {
  POINT,
  LINESTRING,
  POLYGON,
  MULTIPOINT,
  MULTILINESTRING,
  MULTIPOLYGON,
  GEOMETRYCOLLECTION;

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
