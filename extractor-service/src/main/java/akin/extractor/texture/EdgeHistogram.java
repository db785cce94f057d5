package akin.extractor.texture;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.descriptor.Tally;
import akin.extractor.media.Picture;

/**
 * Virage's structure: a histogram of the {@link Edges} by strength, straightness and slant in a
 * picture's top, middle and bottom third, as square roots of shares. Mirroring does not change it.
 */
public final class EdgeHistogram extends GlobalDescriptor {
  private static final int BANDS = 3;

  /** From upright to level, whichever way an edge leans. */
  private static final int SLANTS = Edges.DIRECTIONS / 2 + 1;

  /** One for no direction, then each slant at each further straightness. */
  private static final int FORMS = 1 + (Edges.STRAIGHTNESSES - 1) * SLANTS;

  private static final int BINS = BANDS * Edges.STRENGTHS * FORMS;

  public EdgeHistogram() {
    super(schema("edge-histogram", 1, "edges", BINS, "l1").setScale(8));
  }

  @Override
  public float[] describe(Picture picture) {
    Edges edges = Edges.of(picture);
    Tally tally = new Tally(BINS);
    int width = small(picture).width();
    int height = small(picture).height();
    for (int y = 0; y < height; y++) {
      int band = y * BANDS / height;
      for (int i = y * width; i < (y + 1) * width; i++) {
        int slant = Math.min(edges.direction[i], Edges.DIRECTIONS - edges.direction[i]);
        int form = Math.max(0, 1 + (edges.straightness[i] - 1) * SLANTS + slant);
        tally.add((band * Edges.STRENGTHS + edges.strength[i]) * FORMS + form);
      }
    }
    return tally.roots();
  }
}
