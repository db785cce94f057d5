package akin.extractor.texture;

import akin.extractor.color.HsvBins;
import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.descriptor.Tally;
import akin.extractor.media.Picture;

/**
 * A histogram of coarse colours by the kind of surface that they lie on, as square roots of shares.
 * It tells a blue sky from blue tiles.
 */
public final class ColorEdgeHistogram extends GlobalDescriptor {
  /*
   * After the CEDD of Chatzichristofis and Boutalis (ICVS 2008), but by pixels instead of blocks, with
   * crisp colours, and without its rounding to three bits.
   */
  private static final int SMOOTH = 0;
  private static final int GRAINY = 1;
  private static final int ROUGH = 2;
  private static final int UPRIGHT = 3;
  private static final int LEVEL = 4;
  private static final int SURFACES = 5;
  private static final int[] BY_DIRECTION = {
    UPRIGHT, UPRIGHT, ROUGH, LEVEL, LEVEL, LEVEL, ROUGH, UPRIGHT
  };
  private static final int BINS = HsvBins.COARSE * SURFACES;

  public ColorEdgeHistogram() {
    super(schema("color-edge-histogram", 1, "surfaces", BINS, "l1").setScale(8.3));
  }

  @Override
  public float[] describe(Picture picture) {
    HsvBins colors = HsvBins.of(picture);
    Edges edges = Edges.of(picture);
    Tally tally = new Tally(BINS);
    for (int i = 0; i < edges.strength.length; i++) {
      tally.add(colors.coarse(i) * SURFACES + surface(edges, i));
    }
    return tally.roots();
  }

  private static int surface(Edges edges, int pixel) {
    if (edges.strength[pixel] < 4) {
      return edges.strength[pixel] < 2 ? SMOOTH : GRAINY;
    }
    if (edges.straightness[pixel] == 0) {
      return ROUGH;
    }
    return BY_DIRECTION[edges.direction[pixel]];
  }
}
