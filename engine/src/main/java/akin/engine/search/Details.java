package akin.engine.search;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a neighbour carries besides its id and distance.
 *
 * @param offset where a subsequence starts; -1 for a whole item
 * @param matches one for each term of the query; none if they would say nothing new
 * @param group the value that the item is grouped by; null if it stands alone
 */
public record Details(int offset, List<Match> matches, @Nullable Object group) {
  public static final Details NONE = of(List.of());

  /**
   * An item's distance in one feature.
   *
   * @param locator that of its nearest part, as it was stored; read it through a duplicate
   */
  public record Match(double distance, ByteBuffer locator) {}

  public static Details of(List<Match> matches) {
    return new Details(-1, matches, null);
  }

  public static Details at(int offset) {
    return new Details(offset, List.of(), null);
  }

  /**
   * Returns what tells the group from others. Equal numbers are one group, whatever their types.
   */
  @Nullable Object groupKey() {
    if (group instanceof Double number
        && number == Math.rint(number)
        && Math.abs(number) < 0x1p63) {
      return number.longValue();
    }
    return group;
  }

  public Details in(@Nullable Object group) {
    return new Details(offset, matches, group);
  }
}
