package akin.engine.kernel;

import static akin.engine.kernel.Species.BYTES;
import static jdk.incubator.vector.VectorOperators.UGE;

import jdk.incubator.vector.ByteVector;

/** Compares unsigned bytes with a threshold, in groups of 64. */
public final class ByteScores {
  private ByteScores() {}

  /** Returns a bit for each score of a group that is at least {@code least}. */
  public static long atLeast(byte[] scores, int group, int least) {
    long bits = 0;
    for (int i = 0; i < Long.SIZE; i += BYTES.length()) {
      ByteVector part = ByteVector.fromArray(BYTES, scores, group * Long.SIZE + i);
      bits |= part.compare(UGE, (byte) least).toLong() << i;
    }
    return bits;
  }

  /** Returns the highest value that {@code count} scores reach, or 0. */
  public static int reachedBy(byte[] scores, int count) {
    int reached = 0;
    for (int bit = 128; bit > 0; bit /= 2) {
      int found = 0;
      for (int group = 0; group < scores.length / Long.SIZE && found < count; group++) {
        found += Long.bitCount(atLeast(scores, group, reached + bit));
      }
      reached += found >= count ? bit : 0;
    }
    return reached;
  }
}
