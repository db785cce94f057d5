package akin.router.locate;

import akin.router.locate.Layout.Keypoint;
import akin.v1.Box;
import java.util.Optional;

/**
 * Where an example lies in a stored picture.
 *
 * @param box the upright box around it, cut to the picture
 * @param support how many pairs of keypoints agree on that
 */
public record Placement(Box box, int support) {
  /** Fewer keypoints can agree by chance. */
  public static final int LEAST_SUPPORT = 7;

  /** Pictures that share only a logo or an object agree in less of what both show. */
  private static final double LEAST_SHARE = 0.15;

  /** The picture must hold this much of the example's box, which may have gained a frame. */
  private static final double LEAST_HELD = 0.5;

  /** Returns nothing unless the stored picture holds the example. */
  public static Optional<Placement> of(Layout example, Layout stored) {
    Consensus consensus = Consensus.among(Match.between(example, stored));
    int support = consensus.support();
    Similarity map = consensus.map();
    if (support < LEAST_SUPPORT || support < LEAST_SHARE * possible(example, stored, map)) {
      return Optional.empty();
    }
    Box whole = around(example, stored, map);
    Box held = cut(whole);
    return area(held) >= LEAST_HELD * area(whole)
        ? Optional.of(new Placement(held, support))
        : Optional.empty();
  }

  /** Returns the most support that a map could have. */
  private static int possible(Layout example, Layout stored, Similarity map) {
    Similarity back = map.inverse();
    int shown = 0;
    for (Keypoint point : stored.keypoints()) {
      if (example.shows(
          back.x(point.x, point.y), back.y(point.x, point.y), back.scale() * point.size)) {
        shown++;
      }
    }
    return Math.min(shown, example.keypoints().size());
  }

  private static Box around(Layout example, Layout stored, Similarity map) {
    double cos = Math.abs(map.cos());
    double sin = Math.abs(map.sin());
    double width = (cos * example.width() + sin * example.height()) / stored.width();
    double height = (sin * example.width() + cos * example.height()) / stored.height();
    double x = map.x(example.width() / 2, example.height() / 2) / stored.width();
    double y = map.y(example.width() / 2, example.height() / 2) / stored.height();
    return box(x - width / 2, y - height / 2, x + width / 2, y + height / 2);
  }

  private static Box cut(Box box) {
    return box(
        Math.clamp(box.getX(), 0, 1),
        Math.clamp(box.getY(), 0, 1),
        Math.clamp(box.getX() + box.getWidth(), 0, 1),
        Math.clamp(box.getY() + box.getHeight(), 0, 1));
  }

  private static Box box(double left, double top, double right, double bottom) {
    return Box.newBuilder()
        .setX((float) left)
        .setY((float) top)
        .setWidth((float) (right - left))
        .setHeight((float) (bottom - top))
        .build();
  }

  private static double area(Box box) {
    return (double) box.getWidth() * box.getHeight();
  }
}
