package akin.extractor.shape;

import static akin.extractor.descriptor.GlobalDescriptor.schema;

import akin.v1.FeatureValue;
import java.util.Arrays;
import java.util.List;

/**
 * Where a contour doubles back: the length of the chord across each point, over that of its arc. We
 * keep the roots of the sizes of the harmonics at each span.
 */
public final class ChordLengths extends ShapeDescriptor {
  private static final int[] SPANS = {2, 4, 8, 16, 24, 32, 48};
  private static final int HARMONICS = 12;

  public ChordLengths() {
    super(schema("chord-lengths", 1, "chords", SPANS.length * HARMONICS, "l1").setScale(4.9));
  }

  @Override
  List<FeatureValue> parts(Figure figure) {
    Outline outline = figure.silhouette().outline(Harmonics.POINTS).normalised();
    double step = outline.step();
    return List.of(
        part(
            Arrays.stream(SPANS)
                .boxed()
                .flatMapToDouble(
                    span ->
                        Harmonics.sizes(
                            point -> outline.chord(point, span) / (2 * span * step), HARMONICS))
                .map(Math::sqrt)
                .toArray()));
  }
}
