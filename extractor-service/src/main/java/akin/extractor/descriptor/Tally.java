package akin.extractor.descriptor;

import java.util.Arrays;

/** Counts what falls into each bin of a histogram. */
public final class Tally {
  private final int[] counts;

  public Tally(int bins) {
    counts = new int[bins];
  }

  public void add(int bin) {
    counts[bin]++;
  }

  /** Returns each bin's share of all that was added. */
  public float[] shares() {
    float total = Math.max(1, Arrays.stream(counts).sum());
    float[] shares = new float[counts.length];
    for (int bin = 0; bin < shares.length; bin++) {
      shares[bin] = counts[bin] / total;
    }
    return shares;
  }

  /** Returns the square roots of the shares, among which a large background drowns out less. */
  public float[] roots() {
    float[] roots = shares();
    for (int bin = 0; bin < roots.length; bin++) {
      roots[bin] = (float) Math.sqrt(roots[bin]);
    }
    return roots;
  }
}
