package akin.engine.distance;

import org.jspecify.annotations.Nullable;

/**
 * What a schema says of a feature's distance.
 *
 * @param name such as "l2", or with an argument, "dtw:5"
 * @param dimension 0 for kinds whose length varies, or the channels of a series under "dtw"
 * @param matrix row by row; empty if there is none
 * @param normalize whether series are z-normalised
 * @param filter a textbook filter for "l2", or empty
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record DistanceSpec(
    String name, int dimension, double[] matrix, boolean normalize, String filter) {
  /** Names a distance that has no options, or only a matrix. */
  public DistanceSpec(String name, int dimension, double... matrix) {
    this(name, dimension, matrix, false, "");
  }

  /** Returns the name up to its colon. */
  public String family() {
    return name.split(":", 2)[0];
  }

  /** Returns what follows the colon, or null if there is none. */
  public @Nullable String argument() {
    return name.contains(":") ? name.split(":", 2)[1] : null;
  }
}
