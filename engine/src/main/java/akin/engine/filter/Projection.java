package akin.engine.filter;

/**
 * A vector in the coordinates of a {@link Basis}.
 *
 * @param slack bounds all rounding so far: {@code gain * metric(x, y)} is at least the distance
 *     between the coordinates of x and y, less the slack of each
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Projection(float[] coordinates, double slack) {}
