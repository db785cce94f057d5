package akin.engine.distance.geometry;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import akin.engine.value.Value;
import akin.engine.value.Values;
import java.nio.ByteBuffer;

/**
 * Reads the stored form of a geometry, which carries its own index. Its points, lines and rings are
 * cut into runs of a few segments, and a binary tree of boxes has the runs as its leaves.
 *
 * <p>After a header come the nodes in preorder, the vertices in the order of the text, and the
 * outline: the {@link Form} and the size of each part, in preorder too.
 */
final class Shape {
  /** Holds the numbers of nodes, vertices and ints in the outline, and 1 if there is a polygon. */
  static final int HEADER_BYTES = 4 * Integer.BYTES;

  /**
   * A node is a box, an int and four bytes. The int is the second child, or a leaf's first vertex.
   * The bytes are a leaf's vertices, its winding, 1 if it starts a path, and a spare.
   */
  static final int NODE_BYTES = Box.BYTES + 2 * Integer.BYTES;

  static final int VERTEX_BYTES = 2 * Double.BYTES;
  static final int ROOT = 0;

  private final ByteBuffer bytes;
  private final int vertices;

  private Shape(ByteBuffer bytes) {
    this.bytes = bytes.order(LITTLE_ENDIAN);
    this.vertices = at(bytes.getInt(0));
  }

  static Shape of(Value value) {
    return new Shape(ByteBuffer.wrap(value.bytes()));
  }

  static Shape of(Values values, int row) {
    return new Shape(values.slice(row).asByteBuffer());
  }

  static long byteSize(int nodes, int vertices, int outline) {
    return HEADER_BYTES
        + (long) nodes * NODE_BYTES
        + (long) vertices * VERTEX_BYTES
        + (long) outline * Integer.BYTES;
  }

  /** Tells whether a value has a header, and the length that it states. */
  static boolean isFramed(Value value) {
    ByteBuffer header = ByteBuffer.wrap(value.bytes()).order(LITTLE_ENDIAN);
    return header.limit() > HEADER_BYTES + NODE_BYTES
        && header.limit() == byteSize(header.getInt(), header.getInt(), header.getInt());
  }

  boolean hasArea() {
    return bytes.getInt(3 * Integer.BYTES) != 0;
  }

  Box box(int node) {
    int at = at(node);
    return new Box(
        bytes.getDouble(at),
        bytes.getDouble(at + Double.BYTES),
        bytes.getDouble(at + 2 * Double.BYTES),
        bytes.getDouble(at + 3 * Double.BYTES));
  }

  boolean isLeaf(int node) {
    return vertexCount(node) > 0;
  }

  /** The first child follows its parent. */
  int secondChild(int node) {
    return bytes.getInt(at(node) + Box.BYTES);
  }

  int firstVertex(int leaf) {
    return bytes.getInt(at(leaf) + Box.BYTES);
  }

  int vertexCount(int leaf) {
    return bytes.get(at(leaf) + Box.BYTES + Integer.BYTES);
  }

  /** Returns 1 if a polygon lies to the left of a run, -1 if to its right, and 0 for no ring. */
  int winding(int leaf) {
    return bytes.get(at(leaf) + Box.BYTES + Integer.BYTES + 1);
  }

  boolean startsPath(int leaf) {
    return bytes.get(at(leaf) + Box.BYTES + Integer.BYTES + 2) != 0;
  }

  double x(int vertex) {
    return bytes.getDouble(vertices + vertex * VERTEX_BYTES);
  }

  double y(int vertex) {
    return bytes.getDouble(vertices + vertex * VERTEX_BYTES + Double.BYTES);
  }

  int outline(int index) {
    return bytes.getInt(
        vertices + bytes.getInt(Integer.BYTES) * VERTEX_BYTES + index * Integer.BYTES);
  }

  private static int at(int node) {
    return HEADER_BYTES + node * NODE_BYTES;
  }
}
