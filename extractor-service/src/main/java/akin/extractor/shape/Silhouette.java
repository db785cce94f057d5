package akin.extractor.shape;

import static com.google.common.base.Preconditions.checkArgument;

import akin.extractor.media.Picture;
import boofcv.alg.filter.binary.BinaryImageOps;
import boofcv.struct.ConnectRule;
import boofcv.struct.image.GrayU8;
import com.google.protobuf.ByteString;
import georegression.struct.point.Point2D_I32;
import java.util.Comparator;
import java.util.List;

/** One solid shape: all that lies within the outer contour of a figure's largest piece. */
public final class Silhouette {
  private final Outline contour;

  Silhouette(GrayU8 mask) {
    contour =
        BinaryImageOps.contourExternal(mask, ConnectRule.EIGHT).stream()
            .map(piece -> outline(piece.external))
            .max(Comparator.comparingDouble(Silhouette::extent))
            .orElseGet(() -> new Outline(new double[1], new double[1]))
            .smoothed();
  }

  /** Returns that of the pixels which are set in a mask, given row by row. */
  public static Silhouette of(boolean[] mask, int width, int height) {
    checkArgument(mask.length == width * height);
    GrayU8 binary = new GrayU8(width, height);
    for (int i = 0; i < mask.length; i++) {
      binary.data[i] = (byte) (mask[i] ? 1 : 0);
    }
    return new Silhouette(binary);
  }

  /** Returns that of a figure or a closed outline on a plain or transparent ground. */
  public static Silhouette in(Picture picture) {
    return Figure.in(picture).silhouette();
  }

  /** Returns that in the picture of a cue, or fails with INVALID_ARGUMENT if it is blank. */
  public static Silhouette ofCue(ByteString bytes) {
    return Figure.ofCue(bytes).silhouette();
  }

  /** Returns points at equal steps along the outer contour, clockwise. */
  public Outline outline(int points) {
    return contour.resampled(points);
  }

  double extent() {
    return extent(contour);
  }

  /** Returns about how many pixels lie on or within a contour. */
  private static double extent(Outline contour) {
    return contour.area() + contour.size() / 2.0;
  }

  private static Outline outline(List<Point2D_I32> points) {
    return new Outline(
        points.stream().mapToDouble(point -> point.x).toArray(),
        points.stream().mapToDouble(point -> point.y).toArray());
  }
}
