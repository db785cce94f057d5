package akin.engine.attribute;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Matches what any of its parts matches. */
final class AnyMatcher implements Matcher {
  private static final Comparator<Matcher> ORDER =
      Comparator.comparing((Matcher part) -> !part.isIndexed())
          .thenComparingInt(part -> -part.most());

  /** With so many items to a candidate, a sort is cheaper than clearing a bit for each item. */
  private static final int SORT_SPARSITY = 2048;

  /** The cheap parts come first, and among them those most likely to match. */
  private final Matcher[] parts;

  private final int size;
  private final long sum;

  private AnyMatcher(List<Matcher> sorted, int size) {
    this.parts = sorted.toArray(Matcher[]::new);
    this.size = size;
    long total = 0;
    for (Matcher part : parts) {
      total += part.most();
    }
    this.sum = total;
  }

  static Matcher of(List<Matcher> given, int size) {
    List<Matcher> parts = new ArrayList<>(given.size());
    for (Matcher part : given) {
      if (!(part instanceof ConstantMatcher constant)) {
        parts.add(part);
      } else if (constant.matches()) {
        return constant;
      }
    }
    parts.sort(ORDER);
    return switch (parts.size()) {
      case 0 -> new ConstantMatcher(false, size);
      case 1 -> parts.getFirst();
      default -> new AnyMatcher(parts, size);
    };
  }

  @Override
  public boolean test(int ordinal) {
    for (Matcher part : parts) {
      if (part.test(ordinal)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public int most() {
    return (int) Math.min(sum, size);
  }

  @Override
  public boolean isIndexed() {
    return parts[parts.length - 1].isIndexed();
  }

  @Override
  public int[] candidates() {
    if (sum >= size) {
      return isIndexed() ? among(Matcher.every(size)) : Matcher.every(size);
    }
    int[] ordinals = new int[(int) sum];
    int count = 0;
    for (Matcher part : parts) {
      int[] some = part.candidates();
      System.arraycopy(some, 0, ordinals, count, some.length);
      count += some.length;
    }
    return Matcher.first(
        ordinals,
        count < size / SORT_SPARSITY
            ? distinctBySorting(ordinals, count)
            : distinctByMarking(ordinals, count));
  }

  private static int distinctBySorting(int[] ordinals, int count) {
    Arrays.sort(ordinals, 0, count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (kept == 0 || ordinals[i] != ordinals[kept - 1]) {
        ordinals[kept++] = ordinals[i];
      }
    }
    return kept;
  }

  private int distinctByMarking(int[] ordinals, int count) {
    long[] seen = new long[Math.ceilDiv(size, Long.SIZE)];
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int ordinal = ordinals[i];
      long word = seen[ordinal >>> 6];
      seen[ordinal >>> 6] = word | (1L << ordinal);
      ordinals[kept] = ordinal;
      kept += (int) (~word >>> ordinal) & 1;
    }
    return kept;
  }
}
