package akin.engine.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** Minima and maxima of floats, without the instructions that Java spends on NaN and -0.0. */
final class Lanes {
  private Lanes() {}

  static FloatVector lower(FloatVector a, FloatVector b) {
    return a.blend(b, b.compare(VectorOperators.LT, a));
  }

  static FloatVector higher(FloatVector a, FloatVector b) {
    return a.blend(b, b.compare(VectorOperators.GT, a));
  }

  /** For lanes that are not negative, which are ordered as their bits are. */
  static FloatVector least(FloatVector a, FloatVector b) {
    return a.reinterpretAsInts()
        .lanewise(VectorOperators.MIN, b.reinterpretAsInts())
        .reinterpretAsFloats();
  }

  /** For a first operand that is not negative. */
  static FloatVector greatest(FloatVector a, FloatVector b) {
    return a.reinterpretAsInts()
        .lanewise(VectorOperators.MAX, b.reinterpretAsInts())
        .reinterpretAsFloats();
  }

  /** For lanes that are not negative. */
  static float leastLane(FloatVector lanes) {
    return Float.intBitsToFloat(lanes.reinterpretAsInts().reduceLanes(VectorOperators.MIN));
  }

  /** For lanes that are not negative. */
  static float largestLane(FloatVector lanes) {
    return Float.intBitsToFloat(lanes.reinterpretAsInts().reduceLanes(VectorOperators.MAX));
  }
}
