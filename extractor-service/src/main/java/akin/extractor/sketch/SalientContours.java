package akin.extractor.sketch;

import static akin.common.Errors.invalid;
import static akin.extractor.descriptor.GlobalDescriptor.schema;
import static akin.extractor.descriptor.GlobalDescriptor.small;

import akin.extractor.descriptor.Clues;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Media;
import akin.extractor.media.Picture;
import akin.internal.v1.Clue;
import akin.v1.Box;
import akin.v1.Cue;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a photo's main contours lie and which way they run, for queries by a line drawing. It has a
 * part for the whole scene and one for the likely subject, and the mirror image of each.
 */
public final class SalientContours implements Descriptor.OfPictures {
  /*
   * A grid of directions from the structure tensor, after Eitz et al. (2009). They lay it over the
   * whole picture. We lay it about the strokes' centre and by their spread, so that the place, size
   * and margins of a drawing do not matter.
   */

  /** At this size, most texture is gone and contours remain. */
  private static final int PHOTO_SIDE = 96;

  /** A drawing may fill only a small part of its page. */
  private static final int DRAWING_SIDE = 256;

  /** The filters need a few pixels each way. */
  private static final int LEAST_SIDE = 8;

  private final FeatureSchema feature =
      schema("salient-contours", 1, "contours", DirectionGrid.DIMENSION, "l2")
          .setScale(1.2)
          .build();

  @Override
  public FeatureSchema feature() {
    return feature;
  }

  @Override
  public List<FeatureValue> describe(Media media) {
    return media.kind() == Media.Kind.PICTURE ? parts(media.picture()) : List.of();
  }

  static List<FeatureValue> parts(Picture picture) {
    Strokes strokes = Strokes.ofPhoto(within(small(picture), PHOTO_SIDE));
    if (strokes.isBlank()) {
      return List.of(Clues.part(DirectionGrid.blank()));
    }
    DirectionGrid grid = new DirectionGrid(strokes);
    List<FeatureValue> parts = new ArrayList<>();
    for (Window window : List.of(Window.ofAll(strokes), Window.ofSubject(strokes))) {
      float[] vector = grid.vector(window);
      Box box = window.box(strokes.width, strokes.height);
      parts.add(Clues.in(box, Clues.part(vector)));
      parts.add(Clues.in(box, Clues.part(DirectionGrid.mirrored(vector))));
    }
    return parts;
  }

  @Override
  public Clue interpret(Cue cue) {
    if (!cue.hasSketch()) {
      return Clues.NONE;
    }
    Strokes strokes = Strokes.ofDrawing(within(Media.pictureOf(cue.getSketch()), DRAWING_SIDE));
    if (strokes.isBlank()) {
      throw invalid("the sketch is blank; draw lines that stand out from a plain ground");
    }
    return Clues.of(List.of(Clues.part(new DirectionGrid(strokes).vector(Window.ofAll(strokes)))));
  }

  private static Picture within(Picture picture, int side) {
    Picture fitted =
        Math.max(picture.width(), picture.height()) > side ? picture.fitted(side) : picture;
    return fitted.resized(
        Math.max(LEAST_SIDE, fitted.width()), Math.max(LEAST_SIDE, fitted.height()));
  }
}
