package akin.engine.kernel;

import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The widest vectors that the CPU has, up to the 512 bits that the layouts are made for. */
final class Species {
  static final int BITS = Math.min(512, VectorShape.preferredShape().vectorBitSize());

  static final VectorSpecies<Byte> BYTES = of(byte.class, BITS);
  static final VectorSpecies<Short> SHORTS = of(short.class, BITS);
  static final VectorSpecies<Integer> INTS = of(int.class, BITS);
  static final VectorSpecies<Long> LONGS = of(long.class, BITS);
  static final VectorSpecies<Float> FLOATS = of(float.class, BITS);
  static final VectorSpecies<Double> DOUBLES = of(double.class, BITS);

  private Species() {}

  static <E> VectorSpecies<E> of(Class<E> type, int bits) {
    return VectorSpecies.of(type, VectorShape.forBitSize(bits));
  }
}
