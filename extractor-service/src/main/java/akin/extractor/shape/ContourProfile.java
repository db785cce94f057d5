package akin.extractor.shape;

import static akin.extractor.descriptor.GlobalDescriptor.schema;

import akin.v1.FeatureValue;
import com.google.common.math.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a walk round the contour meets, in order, which the sizes of harmonics forget. At each
 * station it notes the distance from the centre, and at three spans the chord and the height above
 * it. A walk starts at a tip far from the centre. As any such tip may be the farthest in a similar
 * shape, each gives a part, and another in the opposite direction for mirror images.
 */
public final class ContourProfile extends ShapeDescriptor {
  private static final int POINTS = 128;
  private static final int STATIONS = 16;
  private static final int STRIDE = POINTS / STATIONS;
  private static final int[] SPANS = {4, 10, 24};
  private static final int MEASURES = 1 + 2 * SPANS.length;
  private static final int MOST_STARTS = 3;

  /** A start is at least this share as far out as the farthest. */
  private static final double FAR = 0.5;

  public ContourProfile() {
    super(schema("contour-profile", 1, "profile", MEASURES * STATIONS, "l2").setScale(2.8));
  }

  @Override
  List<FeatureValue> parts(Figure figure) {
    return walks(figure, 1, -1);
  }

  /** The stored parts run both ways, so one way gives the same distance. */
  @Override
  List<FeatureValue> probes(Figure figure) {
    return walks(figure, 1);
  }

  private static List<FeatureValue> walks(Figure figure, int... directions) {
    Outline outline = figure.silhouette().outline(POINTS).normalised();
    double[][] measures = measures(outline);
    List<FeatureValue> walks = new ArrayList<>();
    for (int start : starts(outline)) {
      for (int direction : directions) {
        double[] walk = new double[MEASURES * STATIONS];
        Arrays.setAll(
            walk, i -> around(measures[i / STATIONS], start + direction * (i % STATIONS) * STRIDE));
        walks.add(part(walk));
      }
    }
    return walks;
  }

  private static double[][] measures(Outline outline) {
    double step = outline.step();
    double[][] measures = new double[MEASURES][POINTS];
    Arrays.setAll(measures[0], outline::radius);
    for (int i = 0; i < SPANS.length; i++) {
      int span = SPANS[i];
      for (int point = 0; point < POINTS; point++) {
        double chord = outline.chord(point, span);
        measures[1 + 2 * i][point] = chord / (2 * span * step);
        measures[2 + 2 * i][point] =
            outline.triangle(point, span) / (chord + step / 10) / (span * step);
      }
    }
    return measures;
  }

  private static List<Integer> starts(Outline outline) {
    double[] radii = new double[POINTS];
    Arrays.setAll(radii, outline::radius);
    double[] smooth = new double[POINTS];
    Arrays.setAll(smooth, point -> around(radii, point));
    double farthest = Stats.of(smooth).max();
    return IntStream.range(0, POINTS)
        .filter(point -> smooth[point] >= FAR * farthest)
        .filter(point -> smooth[point] >= smooth[(point + 1) % POINTS])
        .filter(point -> smooth[point] >= smooth[(point + POINTS - 1) % POINTS])
        .boxed()
        .sorted(Comparator.comparingDouble(point -> -smooth[point]))
        .limit(MOST_STARTS)
        .toList();
  }

  /** Returns the mean near a point, under a tent that reaches to the next stations. */
  private static double around(double[] ring, int point) {
    double sum = 0;
    for (int offset = 1 - STRIDE; offset < STRIDE; offset++) {
      sum += (STRIDE - Math.abs(offset)) * ring[Math.floorMod(point + offset, POINTS)];
    }
    return sum / (STRIDE * STRIDE);
  }
}
