package akin.extractor.region;

import java.util.Arrays;

/** A region as seen along the lines of a picture, which are its rows or its columns. */
final class Profile {
  private final int[] counts;
  private final int[] firsts;
  private final int[] lasts;
  private int total;
  private int start = Integer.MAX_VALUE;
  private int end;

  Profile(int lines) {
    counts = new int[lines];
    firsts = new int[lines];
    lasts = new int[lines];
    Arrays.fill(firsts, Integer.MAX_VALUE);
  }

  /** Adds the pixel at a place along a line. */
  void add(int line, int place) {
    counts[line]++;
    firsts[line] = Math.min(firsts[line], place);
    lasts[line] = Math.max(lasts[line], place);
    total++;
    start = Math.min(start, line);
    end = Math.max(end, line + 1);
  }

  int start() {
    return start;
  }

  int length() {
    return end - start;
  }

  /** Returns where a line lies, as a fraction of the picture. */
  double fraction(int line) {
    return (line + 0.5) / counts.length;
  }

  /** Of all pairs of a pixel from each, returns the share with ours first less that with theirs. */
  double lead(Profile other) {
    long balance = 0;
    int passed = 0;
    for (int line = 0; line < counts.length; line++) {
      balance += (long) counts[line] * (other.total - other.counts[line] - 2 * passed);
      passed += other.counts[line];
    }
    return (double) balance / total / other.total;
  }

  /** Returns the share of the shorter one's lines that both are on. */
  double overlap(Profile other) {
    int shared = Math.min(end, other.end) - Math.max(start, other.start);
    return (double) Math.max(0, shared) / Math.min(length(), other.length());
  }

  /** Returns the share of its pixels on lines where the other reaches beyond it at both ends. */
  double flanked(Profile other) {
    int flanked = 0;
    for (int line = start; line < end; line++) {
      if (other.firsts[line] < firsts[line] && other.lasts[line] > lasts[line]) {
        flanked += counts[line];
      }
    }
    return (double) flanked / total;
  }
}
