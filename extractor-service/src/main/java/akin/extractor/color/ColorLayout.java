package akin.extractor.color;

import static akin.common.Errors.invalid;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.GlobalDescriptor;
import akin.extractor.media.ColorSpaces;
import akin.extractor.media.Media;
import akin.extractor.media.Picture;
import akin.internal.v1.Clue;
import akin.v1.Cue;
import com.google.common.primitives.Floats;
import java.util.Arrays;
import java.util.List;

/**
 * The mean colour of each cell of an 8 by 8 grid over a picture, in CIELAB. It answers a painting,
 * in which a cell counts as far as it is painted.
 */
public final class ColorLayout extends GlobalDescriptor {
  private static final int SIDE = 8;
  private static final int CELLS = SIDE * SIDE;
  private static final int DIMENSION = 3 * CELLS;

  public ColorLayout() {
    super(schema("color-layout", 1, "layout", DIMENSION, "l2").setScale(360));
  }

  @Override
  public float[] describe(Picture picture) {
    return vector(small(picture).resized(SIDE, SIDE).pixels());
  }

  @Override
  public Clue interpret(Cue cue) {
    if (!cue.hasPainting()) {
      return Clues.NONE;
    }
    Painting painting = new Painting(Media.pictureOf(cue.getPainting()), SIDE);
    double painted = Arrays.stream(painting.cover).sum();
    if (painted == 0) {
      throw invalid("the painting is blank; paint colours on a transparent or white ground");
    }
    // With a mean weight of 1, distances keep their scale however little is painted.
    double[] weights = new double[DIMENSION];
    Arrays.setAll(weights, i -> painting.cover[i % CELLS] * CELLS / painted);
    return Clues.weighted(List.of(Clues.part(vector(painting.colors))), weights);
  }

  private static float[] vector(int[] cells) {
    return Floats.concat(ColorSpaces.lab(cells));
  }
}
