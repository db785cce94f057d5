package akin.engine.distance.geometry;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import akin.engine.value.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

/** Writes a valid geometry without empty parts as a {@link Shape}. */
final class ShapeWriter {
  static final int RUN_SEGMENTS = 8;

  private record Run(Box box, int firstVertex, int vertexCount, int winding, boolean startsPath) {}

  private final List<Coordinate> vertices = new ArrayList<>();
  private final List<Integer> outline = new ArrayList<>();
  private final List<Run> runs = new ArrayList<>();

  private ShapeWriter() {}

  static Value write(Geometry geometry) {
    ShapeWriter writer = new ShapeWriter();
    writer.add(geometry);
    return writer.finish();
  }

  private void add(Geometry geometry) {
    Form form = Form.of(geometry);
    if (form.isPath()) {
      addPath(form, geometry.getCoordinates(), 0);
    } else if (geometry instanceof Polygon polygon) {
      Collections.addAll(outline, form.code, 1 + polygon.getNumInteriorRing());
      addRing(polygon.getExteriorRing(), true);
      for (int i = 0; i < polygon.getNumInteriorRing(); i++) {
        addRing(polygon.getInteriorRingN(i), false);
      }
    } else {
      Collections.addAll(outline, form.code, geometry.getNumGeometries());
      for (int i = 0; i < geometry.getNumGeometries(); i++) {
        add(geometry.getGeometryN(i));
      }
    }
  }

  private void addRing(LinearRing ring, boolean isShell) {
    Coordinate[] path = ring.getCoordinates();
    addPath(Form.LINESTRING, path, Orientation.isCCW(path) == isShell ? 1 : -1);
  }

  private void addPath(Form form, Coordinate[] path, int winding) {
    Collections.addAll(outline, form.code, path.length);
    for (int first = 0; first < Math.max(1, path.length - 1); first += RUN_SEGMENTS) {
      int last = Math.min(first + RUN_SEGMENTS, path.length - 1);
      Box box = Box.around(path[first].x, path[first].y, path[last].x, path[last].y);
      for (int i = first + 1; i < last; i++) {
        box = box.union(Box.around(path[i].x, path[i].y, path[i].x, path[i].y));
      }
      runs.add(new Run(box, vertices.size() + first, last - first + 1, winding, first == 0));
    }
    Collections.addAll(vertices, path);
  }

  private Value finish() {
    int nodes = 2 * runs.size() - 1;
    int size = Math.toIntExact(Shape.byteSize(nodes, vertices.size(), outline.size()));
    ByteBuffer out = ByteBuffer.allocate(size).order(LITTLE_ENDIAN);
    out.putInt(nodes).putInt(vertices.size()).putInt(outline.size());
    out.putInt(runs.stream().anyMatch(run -> run.winding() != 0) ? 1 : 0);
    putTree(out, Shape.ROOT, Packing.order(runs.stream().map(Run::box).toList()), 0, runs.size());
    seek(out, nodes);
    vertices.forEach(vertex -> out.putDouble(vertex.x).putDouble(vertex.y));
    outline.forEach(out::putInt);
    return Value.wrap(out.array());
  }

  private Box putTree(ByteBuffer out, int node, int[] order, int from, int count) {
    if (count == 1) {
      Run run = runs.get(order[from]);
      putNode(out, node, run.box(), run.firstVertex());
      out.put((byte) run.vertexCount()).put((byte) run.winding());
      out.put((byte) (run.startsPath() ? 1 : 0));
      return run.box();
    }
    int half = Packing.firstHalf(count);
    int second = node + 2 * half;
    Box box =
        putTree(out, node + 1, order, from, half)
            .union(putTree(out, second, order, from + half, count - half));
    putNode(out, node, box, second);
    return box;
  }

  private static void putNode(ByteBuffer out, int node, Box box, int link) {
    seek(out, node);
    out.putDouble(box.minX()).putDouble(box.minY()).putDouble(box.maxX()).putDouble(box.maxY());
    out.putInt(link);
  }

  private static void seek(ByteBuffer out, int node) {
    out.position(Shape.HEADER_BYTES + node * Shape.NODE_BYTES);
  }
}
