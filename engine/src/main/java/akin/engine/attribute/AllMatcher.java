package akin.engine.attribute;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Matches what all its parts match. The most selective part names the candidates. */
final class AllMatcher implements Matcher {
  private static final Comparator<Matcher> ORDER =
      Comparator.comparing((Matcher part) -> !part.isIndexed()).thenComparingInt(Matcher::most);

  /** The cheap parts come first, and among them those most likely to fail. */
  private final Matcher[] parts;

  private final int leader;

  private AllMatcher(List<Matcher> sorted) {
    this.parts = sorted.toArray(Matcher[]::new);
    int least = 0;
    for (int i = 1; i < parts.length; i++) {
      if (parts[i].most() < parts[least].most()) {
        least = i;
      }
    }
    this.leader = least;
  }

  static Matcher of(List<Matcher> given, int size) {
    List<Matcher> parts = new ArrayList<>(given.size());
    for (Matcher part : given) {
      if (!(part instanceof ConstantMatcher constant)) {
        parts.add(part);
      } else if (!constant.matches()) {
        return constant;
      }
    }
    parts.sort(ORDER);
    return switch (parts.size()) {
      case 0 -> new ConstantMatcher(true, size);
      case 1 -> parts.getFirst();
      default -> new AllMatcher(parts);
    };
  }

  @Override
  public boolean test(int ordinal) {
    for (Matcher part : parts) {
      if (!part.test(ordinal)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int keep(int[] ordinals, int count) {
    int kept = count;
    for (Matcher part : parts) {
      kept = part.keep(ordinals, kept);
    }
    return kept;
  }

  @Override
  public int most() {
    return parts[leader].most();
  }

  @Override
  public boolean isIndexed() {
    return parts[parts.length - 1].isIndexed();
  }

  @Override
  public int[] candidates() {
    int[] ordinals = parts[leader].candidates();
    int kept = ordinals.length;
    for (int i = 0; i < parts.length; i++) {
      if (i != leader && parts[i].isIndexed()) {
        kept = parts[i].keep(ordinals, kept);
      }
    }
    return Matcher.first(ordinals, kept);
  }
}
