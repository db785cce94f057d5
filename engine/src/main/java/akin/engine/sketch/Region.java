package akin.engine.sketch;

import java.util.Arrays;

/**
 * What a query knows of a row from its key. With {@code gap[j]} for how far {@code key[j]} lies
 * outside {@code low[j]} to {@code high[j]}, the true distance is at least the norm of {@code
 * weights[j] * gap[j]}, less the slack.
 *
 * @param weights none is negative
 * @param slack covers the rounding of the query's key and of the true distance, beyond one part in
 *     a million
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Region(float[] low, float[] high, float[] weights, Norm norm, double slack) {
  /** How the gaps are combined. */
  public enum Norm {
    L1,
    L2,
    LINF
  }

  /** Returns the region of one key, with one weight for all coordinates. */
  public static Region around(float[] key, float weight, Norm norm, double slack) {
    float[] weights = new float[key.length];
    Arrays.fill(weights, weight);
    return new Region(key, key, weights, norm, slack);
  }
}
