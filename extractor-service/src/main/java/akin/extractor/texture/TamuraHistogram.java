package akin.extractor.texture;

import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.descriptor.Tally;
import akin.extractor.media.Picture;

/**
 * The texture of MARS: a 3-D histogram of the {@link TamuraMeasures} of overlapping windows. Unlike
 * one triple, it can describe a picture of several textures.
 */
public final class TamuraHistogram extends GlobalDescriptor {
  private static final int STEPS = 6;
  private static final int BINS = STEPS * STEPS * STEPS;
  private static final int WINDOW = 24;
  private static final int STRIDE = 8;

  public TamuraHistogram() {
    super(schema("tamura-histogram", 1, "tamura3d", BINS, "intersection").setScale(0.89));
  }

  @Override
  public float[] describe(Picture picture) {
    TamuraMeasures measures = TamuraMeasures.of(picture);
    int columns = Math.min(WINDOW, measures.width);
    int rows = Math.min(WINDOW, measures.height);
    Tally tally = new Tally(BINS);
    for (int top = 0; top + rows <= measures.height; top += STRIDE) {
      for (int left = 0; left + columns <= measures.width; left += STRIDE) {
        int bin = 0;
        for (float measure : measures.within(left, top, columns, rows)) {
          bin = bin * STEPS + Math.min(STEPS - 1, (int) (measure * STEPS));
        }
        tally.add(bin);
      }
    }
    return tally.shares();
  }
}
