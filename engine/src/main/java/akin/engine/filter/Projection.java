package akin.engine.filter;

import akin.engine.kernel.ExactKernel;

/**
 * A vector in the coordinates of a {@link Rotation}.
 *
 * @param coordinates padded with zeros to the length of a row's record, or more
 * @param slack how far rounding may have moved it, and its true distances
 * @param length its length before any coordinates were left out
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Projection(float[] coordinates, double slack, double length) {
  /** Returns roughly the squared length of what was left out. */
  float residual() {
    double kept = ExactKernel.length(coordinates);
    return (float) Math.max(0, length * length - kept * kept);
  }
}
