package akin.extractor.duplicate;

import static akin.common.miniature.Miniature.SIDE;
import static akin.common.miniature.Miniature.TINT_SIDE;

import akin.common.miniature.Miniature;
import akin.common.miniature.Plane;
import akin.common.miniature.Tent;
import akin.extractor.media.Frame;
import akin.extractor.media.Media;
import akin.extractor.media.Picture;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The miniature of a picture, or one for each stretch of a clip; none for other media. Stretches
 * overlap and fade into each other, so a copy need not be sampled at the very same times.
 */
record Stretches(List<Miniature> miniatures) {
  private static final int MOST = 4;

  static List<Miniature> of(Media media) {
    return media.derive(Stretches.class, _ -> of(frames(media))).miniatures();
  }

  /** A still picture has more detail than its frame. */
  private static List<Frame> frames(Media media) {
    return media.kind() == Media.Kind.PICTURE && media.frames().size() == 1
        ? List.of(new Frame(0, media.picture()))
        : media.frames();
  }

  private static Stretches of(List<Frame> frames) {
    double seconds = frames.isEmpty() ? 0 : frames.getLast().seconds();
    List<Miniature> all = frames.stream().map(frame -> shrink(frame.picture(), seconds)).toList();
    if (all.size() <= MOST) {
      return new Stretches(all);
    }
    List<Plane> small =
        all.stream().map(each -> each.luma().resized(TINT_SIDE, TINT_SIDE)).toList();
    return new Stretches(
        IntStream.range(0, MOST)
            .mapToObj(i -> blend(all, small, new Tent(all.size(), MOST, i)))
            .toList());
  }

  private static Miniature shrink(Picture picture, double seconds) {
    Plane grey = new Plane(picture.width(), picture.height(), picture.grey()).resized(SIDE, SIDE);
    int[] pixels = picture.resized(TINT_SIDE, TINT_SIDE).pixels();
    return new Miniature(
        picture.width(),
        picture.height(),
        (float) seconds,
        Plane.of(SIDE, SIDE, (x, y) -> 255 * grey.at(x, y)),
        List.of(
            tint(i -> chroma(pixels[i], -0.169, -0.331, 0.5)),
            tint(i -> chroma(pixels[i], 0.5, -0.419, -0.081)),
            tint(i -> pixels[i] >>> 24),
            tint(_ -> 0)));
  }

  private static Plane tint(IntToDoubleFunction value) {
    return Plane.of(TINT_SIDE, TINT_SIDE, (x, y) -> (float) value.applyAsDouble(y * TINT_SIDE + x));
  }

  private static double chroma(int pixel, double red, double green, double blue) {
    return 128 + red * (pixel >> 16 & 0xff) + green * (pixel >> 8 & 0xff) + blue * (pixel & 0xff);
  }

  private static Miniature blend(List<Miniature> frames, List<Plane> small, Tent stretch) {
    List<Plane> tints = new ArrayList<>();
    IntStream.range(0, Miniature.MOTION)
        .forEach(tint -> tints.add(stretch.blend(frame -> frames.get(frame).tints().get(tint))));
    tints.add(deviation(small, stretch));
    Miniature first = frames.getFirst();
    Plane luma = stretch.blend(frame -> frames.get(frame).luma());
    return new Miniature(first.width(), first.height(), first.seconds(), luma, tints);
  }

  /** A mean alone would lose what passes quickly through a still scene. */
  private static Plane deviation(List<Plane> lumas, Tent stretch) {
    float[] mean = stretch.blend(lumas::get).values();
    Plane variance =
        stretch.blend(frame -> tint(i -> Math.pow(lumas.get(frame).values()[i] - mean[i], 2)));
    return tint(i -> Math.sqrt(variance.values()[i]));
  }
}
