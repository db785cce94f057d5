package akin.engine.value;

import com.google.common.base.Ascii;

/** The types of values, each with its stored form. */
public enum Kind {
  /** A fixed number of little-endian float32 values. */
  VECTOR,

  /** A fixed number of bits, the first in the highest bit of the first byte. Spare bits are 0. */
  BITS,

  /** One or more little-endian float32 values. */
  SERIES,

  /** UTF-8. */
  STRING,

  /** As {@code Geometries} writes it. */
  GEOMETRY;

  /** Tells whether all values of a feature have one length, which is its dimension. */
  public boolean isFixed() {
    return this == VECTOR || this == BITS;
  }

  /** Returns the bytes of each value, or 0 if they vary. */
  public int width(int dimension) {
    return this == VECTOR ? Float.BYTES * dimension : this == BITS ? Math.ceilDiv(dimension, 8) : 0;
  }

  /** Returns the name that users know. */
  public String label() {
    return Ascii.toLowerCase(name());
  }
}
