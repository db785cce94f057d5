package akin.router.likeness;

import akin.common.miniature.Miniature;
import java.util.List;
import java.util.stream.IntStream;

/** One way to be alike, as three ever finer and costlier tests. */
public interface Likeness {
  /** Returns the greatest distance between the fingerprints of two such items. */
  double radius();

  /** Returns the turns of the second under which two may be alike; none rules it out. */
  List<Integer> turns(Glimpse first, Glimpse second);

  /** Compares two pictures, or a stretch of two clips, as they are turned. */
  boolean holds(Miniature first, Miniature second);

  /** Compares two pictures or whole clips under some turns of the second. */
  default boolean holds(List<Miniature> first, List<Miniature> second, List<Integer> turns) {
    return !first.isEmpty()
        && first.size() == second.size()
        && turns.stream()
            .anyMatch(
                turn ->
                    IntStream.range(0, first.size())
                        .allMatch(i -> holds(first.get(i), second.get(i).turned(turn))));
  }
}
