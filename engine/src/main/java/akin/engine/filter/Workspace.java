package akin.engine.filter;

import akin.engine.kernel.Boxes;
import akin.engine.kernel.NibbleSieve;
import akin.engine.kernel.Prefetcher;

/** Memory that a filter needs only within a step. The queries of a batch share one. */
public final class Workspace {
  /** The most blocks that a step lists. */
  static final int MAX_BLOCKS = 256 + Blocks.TILE;

  /** Records are fetched together in groups of up to this many. */
  static final int MAX_SURVIVORS = 128;

  final NibbleSieve sieve = new NibbleSieve();
  final Prefetcher prefetcher = new Prefetcher();
  final int[] blocks = new int[MAX_BLOCKS];
  final float[] boxBounds = new float[Boxes.GROUP];
  final int[] positions = new int[MAX_SURVIVORS];
  final int[] slots = new int[MAX_SURVIVORS];
  final long[] offsets = new long[MAX_SURVIVORS];
  final float[] squares = new float[MAX_SURVIVORS];
  private short[] shorts = new short[0];

  /** Returns at least so many shorts, of any values. */
  short[] shorts(int count) {
    if (shorts.length < count) {
      shorts = new short[count];
    }
    return shorts;
  }
}
