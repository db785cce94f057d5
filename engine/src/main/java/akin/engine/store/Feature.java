package akin.engine.store;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.distance.Distance;
import akin.engine.distance.DistanceSpec;
import akin.engine.distance.Distances;
import akin.engine.distance.series.Dtw;
import akin.engine.filter.SharedBasis;
import akin.engine.lsh.LshIndex;
import akin.engine.value.Kind;
import akin.engine.value.Value;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/** One named, searchable aspect of a collection's items. */
public final class Feature {
  public static final int MAX_DIMENSION = 16_384;

  private final String name;
  private final DistanceSpec spec;
  private final boolean lsh;
  private final Distance distance;
  private final SharedBasis basis = new SharedBasis();

  /** Makes a feature whose distance has no options but perhaps a matrix. */
  public Feature(String name, int dimension, String distanceName, double... matrix) {
    this(name, new DistanceSpec(distanceName, dimension, matrix), false);
  }

  /**
   * Makes a feature.
   *
   * @param lsh whether segments also store an LSH index
   * @throws IllegalArgumentException if the arguments define none
   */
  public Feature(String name, DistanceSpec spec, boolean lsh) {
    int dimension = spec.dimension();
    String range = "dimension is %s, but must be from 1 to %s";
    checkArgument(dimension >= 0 && dimension <= MAX_DIMENSION, range, dimension, MAX_DIMENSION);
    this.name = name;
    this.spec = spec;
    this.distance = Distances.named(spec);
    this.lsh = lsh;
    checkArgument(dimension > 0 || !kind().isFixed(), range, dimension, MAX_DIMENSION);
    checkArgument(
        dimension == 0 || kind().isFixed() || distance instanceof Dtw,
        "%s compares values of any length, so leave the dimension out",
        spec.name());
    checkArgument(
        !lsh || LshIndex.serves(distance),
        "an LSH index needs the distance l2 or cosine, not %s",
        spec.filter().isEmpty() ? spec.name() : "a textbook filter");
  }

  public String name() {
    return name;
  }

  public Kind kind() {
    return distance.kind();
  }

  public int dimension() {
    return spec.dimension();
  }

  /** Returns the values in each point of a series, and 1 for other kinds. */
  public int channels() {
    return kind() == Kind.SERIES ? Math.max(1, dimension()) : 1;
  }

  public Distance distance() {
    return distance;
  }

  public String distanceName() {
    return spec.name();
  }

  /** Tells whether another feature has the same values, and the same distances between them. */
  public boolean measuresLike(Feature other) {
    return spec.name().equals(other.spec.name())
        && Math.max(1, dimension()) == Math.max(1, other.dimension())
        && spec.normalize() == other.spec.normalize()
        && Arrays.equals(spec.matrix(), other.spec.matrix());
  }

  public boolean hasLsh() {
    return lsh;
  }

  SharedBasis basis() {
    return basis;
  }

  void check(Value value) {
    byte[] bytes = value.bytes();
    switch (kind()) {
      case VECTOR -> {
        checkArgument(
            bytes.length == kind().width(dimension()),
            "has %s dimensions, but feature \"%s\" stores %s",
            bytes.length / Float.BYTES,
            name,
            dimension());
        checkFinite(value.floats());
      }
      case SERIES -> {
        checkArgument(bytes.length > 0 && bytes.length % Float.BYTES == 0, "has no values");
        checkFinite(value.floats());
      }
      case BITS -> {
        checkArgument(
            bytes.length == kind().width(dimension()),
            "has %s bytes, but feature \"%s\" stores %s bits in %s",
            bytes.length,
            name,
            dimension(),
            kind().width(dimension()));
        int spare = 8 * bytes.length - dimension();
        checkArgument(
            Integer.numberOfTrailingZeros(bytes[bytes.length - 1]) >= spare,
            "has bits set beyond the %s that feature \"%s\" stores",
            dimension(),
            name);
      }
      case STRING, GEOMETRY -> {}
    }
    distance.check(value);
  }

  private static void checkFinite(float[] floats) {
    for (int i = 0; i < floats.length; i++) {
      if (!Float.isFinite(floats[i])) {
        throw new IllegalArgumentException(
            "has %s at position %d; values must be finite and within float32's range of 3.4e38"
                .formatted(floats[i], i));
      }
    }
  }

  void write(DataOutput out) throws IOException {
    out.writeUTF(name);
    out.writeUTF(spec.name());
    out.writeInt(spec.dimension());
    out.writeInt(spec.matrix().length);
    for (double entry : spec.matrix()) {
      out.writeDouble(entry);
    }
    out.writeBoolean(spec.normalize());
    out.writeUTF(spec.filter());
    out.writeBoolean(lsh);
  }

  static Feature read(DataInput in) throws IOException {
    String name = in.readUTF();
    String distance = in.readUTF();
    int dimension = in.readInt();
    double[] matrix = new double[in.readInt()];
    for (int i = 0; i < matrix.length; i++) {
      matrix[i] = in.readDouble();
    }
    DistanceSpec spec =
        new DistanceSpec(distance, dimension, matrix, in.readBoolean(), in.readUTF());
    try {
      return new Feature(name, spec, in.readBoolean());
    } catch (IllegalArgumentException e) {
      throw new IOException("cannot open stored feature \"" + name + "\": " + e.getMessage(), e);
    }
  }
}
