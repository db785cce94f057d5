package akin.engine.store;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.distance.Distance;
import akin.engine.distance.Distances;
import akin.engine.filter.SharedBasis;
import akin.engine.lsh.LshIndex;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** One named, searchable aspect of a collection's items. */
public final class Feature {
  public static final int MAX_DIMENSION = 16_384;

  private final String name;
  private final int dimension;
  private final String distanceName;
  private final double[] matrix;
  private final boolean lsh;
  private final Distance distance;
  private final SharedBasis basis = new SharedBasis();

  /** Makes a feature without an LSH index. */
  public Feature(String name, int dimension, String distanceName, double... matrix) {
    this(name, dimension, distanceName, matrix, false);
  }

  /**
   * Takes the arguments of {@link Distances#named}.
   *
   * @param lsh whether segments also store an LSH index
   * @throws IllegalArgumentException if they define no feature
   */
  public Feature(String name, int dimension, String distanceName, double[] matrix, boolean lsh) {
    checkArgument(
        dimension >= 1 && dimension <= MAX_DIMENSION,
        "dimension is %s, but must be from 1 to %s",
        dimension,
        MAX_DIMENSION);
    this.name = name;
    this.dimension = dimension;
    this.distanceName = distanceName;
    this.matrix = matrix.clone();
    this.distance = Distances.named(distanceName, dimension, matrix);
    this.lsh = lsh;
    checkArgument(
        !lsh || LshIndex.serves(distance),
        "an LSH index needs the distance l2 or cosine, not %s",
        distanceName);
  }

  public String name() {
    return name;
  }

  public int dimension() {
    return dimension;
  }

  public Distance distance() {
    return distance;
  }

  public boolean hasLsh() {
    return lsh;
  }

  SharedBasis basis() {
    return basis;
  }

  void check(float[] vector) {
    checkArgument(
        vector.length == dimension,
        "has %s dimensions, but feature \"%s\" stores %s",
        vector.length,
        name,
        dimension);
    for (int i = 0; i < vector.length; i++) {
      if (!Float.isFinite(vector[i])) {
        throw new IllegalArgumentException(
            "has %s at position %d; values must be finite and within float32's range of 3.4e38"
                .formatted(vector[i], i));
      }
    }
    distance.check(vector);
  }

  void write(DataOutput out) throws IOException {
    out.writeUTF(name);
    out.writeInt(dimension);
    out.writeUTF(distanceName);
    out.writeInt(matrix.length);
    for (double entry : matrix) {
      out.writeDouble(entry);
    }
    out.writeBoolean(lsh);
  }

  static Feature read(DataInput in) throws IOException {
    String name = in.readUTF();
    int dimension = in.readInt();
    String distanceName = in.readUTF();
    double[] matrix = new double[in.readInt()];
    for (int i = 0; i < matrix.length; i++) {
      matrix[i] = in.readDouble();
    }
    return new Feature(name, dimension, distanceName, matrix, in.readBoolean());
  }
}
