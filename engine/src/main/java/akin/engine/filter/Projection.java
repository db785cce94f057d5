package akin.engine.filter;

/**
 * A vector in the coordinates of a {@link Rotation}.
 *
 * @param coordinates padded with zeros to the length of a row's record, or more
 * @param slack how far rounding may have moved it, and its true distances
 * @param length its length before any coordinates were left out
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Projection(float[] coordinates, double slack, double length) {}
