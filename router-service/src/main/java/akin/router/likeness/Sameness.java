package akin.router.likeness;

import akin.common.miniature.Miniature;
import akin.common.miniature.Plane;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.stream.IntStream;

/** Holds for pictures that differ by no more than resizing and compression explain. */
/*
 * Compression errs a little all over a picture, and an edit much in one place. So the worst cell is
 * held to a limit that grows with the mean error: two clean screenshots may hardly differ anywhere,
 * and a rough JPEG may somewhat. The limits are measured on copies of photos, pages and drawings.
 */
public final class Sameness implements Likeness {
  /** The root mean square by which two glimpses may differ, in levels. */
  private static final float MOST_COARSE = 6;

  /** A cell must cover this many pixels each way, or it shows how the picture was resized. */
  private static final int CELL = 4;

  private static final int FEWEST_CELLS = 32;

  /** A picture with a side this long may have been reduced from any size. */
  private static final int LARGE = 512;

  /** Pages and drawings have fewer cells that are not flat. */
  private static final double BUSY_PHOTO = 0.8;

  /** With fewer, a picture is a word or two, and another word differs little. */
  private static final double BUSY_PAGE = 0.008;

  private static final float LEAST_FLOOR = 4;
  private static final double MOST_PEAK = 0.45;

  /** Video codecs err most where things move, and a copy may have other frames. */
  private static final double CLIP_SLACK = 1.75;

  @Override
  public double radius() {
    return 0.15;
  }

  @Override
  public List<Integer> turns(Glimpse first, Glimpse second) {
    float[] wanted = first.luma().values();
    Plane other = second.luma();
    return IntStream.range(0, Plane.TURNS)
        .filter(turn -> isNear(other.turned(turn).values(), wanted))
        .boxed()
        .toList();
  }

  private static boolean isNear(float[] scratch, float[] wanted) {
    Plane.add(scratch, -1, wanted);
    return Plane.dot(scratch, scratch) <= MOST_COARSE * MOST_COARSE * scratch.length;
  }

  @Override
  public boolean holds(Miniature first, Miniature second) {
    double slack = first.seconds() > 0 ? CLIP_SLACK : 1;
    return haveOneShape(first, second)
        && lastAlike(first, second, 0.02)
        && haveOneLuma(first, second, slack)
        && Streams.zip(
                first.tints().stream(),
                second.tints().stream(),
                (one, other) -> Difference.of(one, other, Difference.FLOOR))
            .allMatch(tint -> isOneTint(tint, slack));
  }

  /** Each side may have been rounded by a pixel. */
  private static boolean haveOneShape(Miniature first, Miniature second) {
    double rounding =
        1.0 / Math.min(first.width(), second.width())
            + 1.0 / Math.min(first.height(), second.height());
    double stretch = (double) first.width() * second.height() / first.height() / second.width();
    return Math.abs(Math.log(stretch)) <= Math.min(0.01 + rounding, 0.1);
  }

  /** Tells whether the lengths of two clips differ by at most a share, and a sampled frame. */
  static boolean lastAlike(Miniature first, Miniature second, double share) {
    return Math.abs(first.seconds() - second.seconds())
        <= 0.5 + share * Math.max(first.seconds(), second.seconds());
  }

  private static boolean haveOneLuma(Miniature first, Miniature second, double slack) {
    int width = Math.min(cells(first, first.width()), cells(second, second.width()));
    int height = Math.min(cells(first, first.height()), cells(second, second.height()));
    Difference luma =
        Difference.of(
            first.luma().resized(width, height), second.luma().resized(width, height), LEAST_FLOOR);
    // A palette errs much in a photo's rare colours. In a page, so much would be another word.
    double peak =
        (luma.busy() < BUSY_PAGE ? 0.06 : 0.1)
            + (luma.busy() >= BUSY_PHOTO ? 36 : 12) * luma.grain();
    // Compression darkens a page of fine print.
    double tone = Math.min(2 + luma.contrast() / 5, 4.5);
    return luma.tone() <= tone
        && luma.relative() <= 0.06 * slack
        && luma.noise() <= 0.04 * slack
        && luma.peak() <= Math.min(peak * slack, MOST_PEAK);
  }

  private static int cells(Miniature miniature, int pixels) {
    return Math.max(miniature.width(), miniature.height()) >= LARGE
        ? Miniature.SIDE
        : Math.clamp(pixels / CELL, FEWEST_CELLS, Miniature.SIDE);
  }

  private static boolean isOneTint(Difference tint, double slack) {
    return tint.tone() <= 3
        && tint.noise() <= 0.055
        && tint.peak() <= Math.min((0.12 + 24 * tint.grain()) * slack, MOST_PEAK);
  }
}
