package akin.extractor.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import akin.v1.FeatureValue;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;

/*
 * After Charikar (STOC 2002). Each bit tells on which side of a random plane the vector of term
 * weights lies, so the share of bits in which two texts differ estimates their angle, as a share of
 * 180 degrees. That ranks about as well as the cosine of 1,024 floats, in an eighth of the room, so
 * a long book keeps eight times the passages.
 *
 * The planes are Gaussian: with the usual signs, the heavier of two terms would decide every bit.
 * A term's coordinates are eight stretches of one table, which its hash picks.
 */
final class SimHash {
  static final int BITS = 4096;

  private static final int STRETCHES = 8;
  private static final int STRETCH = BITS / STRETCHES;

  /** Whole numbers make the sums independent of the order of the terms. */
  private static final int[] NORMALS = new int[Character.MAX_VALUE + STRETCH];

  static {
    // Unlike the newer generators, this one is specified to the last bit.
    Random random = new Random(1);
    Arrays.setAll(NORMALS, _ -> (int) Math.round(256 * random.nextGaussian()));
  }

  private SimHash() {}

  static FeatureValue of(Multiset<String> terms) {
    int[][] sums = new int[STRETCHES][STRETCH];
    int[] normals = new int[STRETCH];
    for (Multiset.Entry<String> term : terms.entrySet()) {
      int weight =
          (int) (16 * Terms.weight(term.getElement()) * (1 + StrictMath.log(term.getCount())));
      ByteBuffer starts =
          ByteBuffer.wrap(Hashing.murmur3_128().hashString(term.getElement(), UTF_8).asBytes());
      for (int[] stretch : sums) {
        // The JIT vectorises the sum only if both arrays are read from the same index.
        System.arraycopy(NORMALS, starts.getChar(), normals, 0, STRETCH);
        for (int i = 0; i < STRETCH; i++) {
          stretch[i] += weight * normals[i];
        }
      }
    }
    byte[] bits = new byte[BITS / Byte.SIZE];
    for (int i = 0; i < BITS; i++) {
      bits[i / Byte.SIZE] |= (byte) (sums[i / STRETCH][i % STRETCH] >>> 31 << (i % Byte.SIZE));
    }
    return FeatureValue.newBuilder().setBits(ByteString.copyFrom(bits)).build();
  }
}
