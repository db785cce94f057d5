package akin.extractor.texture;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.descriptor.Tally;
import akin.extractor.media.Picture;

/**
 * Virage's structure: a histogram of the {@link Edges} by strength, straightness and direction, as
 * square roots of shares.
 */
public final class EdgeHistogram extends GlobalDescriptor {
  /** One for no direction, then each direction at each further straightness. */
  private static final int FORMS = 1 + (Edges.STRAIGHTNESSES - 1) * Edges.DIRECTIONS;

  private static final int BINS = Edges.STRENGTHS * FORMS;

  public EdgeHistogram() {
    super(schema("edge-histogram", 1, "edges", BINS, "l1").setScale(4.9));
  }

  @Override
  public float[] describe(Picture picture) {
    Edges edges = Edges.of(picture);
    Tally tally = new Tally(BINS);
    for (int i = 0; i < edges.strength.length; i++) {
      int form = 1 + (edges.straightness[i] - 1) * Edges.DIRECTIONS + edges.direction[i];
      tally.add(edges.strength[i] * FORMS + Math.max(0, form));
    }
    return tally.roots();
  }
}
