package akin.router.likeness;

import akin.common.miniature.Miniature;
import akin.common.miniature.Plane;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Holds for pictures that show the same things in the same places, in any tone and a like crop. */
/*
 * Two pages, or two chats, agree in all that is coarse, and in their lines and margins. So we
 * compare how brightness changes both across and down at once, to which lines and margins add
 * nothing, and let faint detail count nearly as much as strong.
 */
public final class Similarity implements Likeness {
  /** A turn is tried unless another correlates better by this much. */
  private static final double TURN_MARGIN = 0.1;

  private static final double LEAST_COARSE = 0.93;
  private static final double LEAST_DETAIL = 0.7;
  private static final double LEAST_DETAIL_OF_CLIP = 0.5;
  private static final int DETAIL_SIDE = Miniature.SIDE / 2;

  /** Detail of this many levels counts about half. */
  private static final float FAINT = 3;

  /** In cells of strong detail. One line of print on a page has too few to agree in. */
  private static final float BLANK = 15;

  @Override
  public double radius() {
    return 0.65;
  }

  @Override
  public List<Integer> turns(Glimpse first, Glimpse second) {
    Plane picture = Framing.standardized(first.luma());
    Plane other = Framing.standardized(second.luma());
    List<Plane> turned = IntStream.range(0, Plane.TURNS).mapToObj(other::turned).toList();
    double[] fits =
        turned.stream().mapToDouble(each -> Plane.dot(picture.values(), each.values())).toArray();
    double least = Arrays.stream(fits).max().orElseThrow() - TURN_MARGIN * picture.values().length;
    return IntStream.range(0, Plane.TURNS)
        .filter(turn -> fits[turn] >= least && agreeCoarsely(picture, turned.get(turn)))
        .boxed()
        .toList();
  }

  private static boolean agreeCoarsely(Plane picture, Plane other) {
    return Framing.WHOLE.refined(picture, other).correlation(picture, other) >= LEAST_COARSE;
  }

  /** The blank stretches of two clips have no detail to agree in, but may be the same. */
  @Override
  public boolean holds(Miniature first, Miniature second) {
    double agreement = agreement(first.luma(), second.luma());
    return Sameness.lastAlike(first, second, 0.1)
        && (first.seconds() == 0
            ? agreement >= LEAST_DETAIL
            : agreement >= LEAST_DETAIL_OF_CLIP || new Sameness().holds(first, second));
  }

  private static double agreement(Plane picture, Plane other) {
    Framing framing = Framing.WHOLE;
    for (int side = Glimpse.SIDE; side < DETAIL_SIDE; side *= 2) {
      Plane coarse = picture.resized(side, side);
      Plane otherCoarse = other.resized(side, side);
      framing = framing.refined(coarse, otherCoarse);
      if (framing.correlation(coarse, otherCoarse) < LEAST_COARSE) {
        return 0;
      }
    }
    return framing.agreement(detail(picture), detail(framing.cut(other)), BLANK);
  }

  private static Plane detail(Plane luma) {
    Plane plane = luma.resized(DETAIL_SIDE, DETAIL_SIDE);
    return plane.like(
        (x, y) -> {
          float twist =
              plane.at(x, y) - plane.at(x + 1, y) - plane.at(x, y + 1) + plane.at(x + 1, y + 1);
          return twist / (float) Math.sqrt(twist * twist + FAINT * FAINT);
        });
  }
}
