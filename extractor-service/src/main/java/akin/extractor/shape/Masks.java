package akin.extractor.shape;

import boofcv.abst.distort.FDistort;
import boofcv.alg.filter.binary.BinaryImageOps;
import boofcv.alg.filter.binary.LinearContourLabelChang2004;
import boofcv.alg.filter.binary.ThresholdImageOps;
import boofcv.alg.misc.ImageMiscOps;
import boofcv.alg.misc.PixelMath;
import boofcv.struct.ConnectRule;
import boofcv.struct.image.GrayS32;
import boofcv.struct.image.GrayU8;
import java.awt.Rectangle;

/** Works on images of 0 and 1. */
final class Masks {
  private Masks() {}

  /** Returns the box around all that is set, which must be something, with a margin. */
  static GrayU8 framed(GrayU8 mask, int margin) {
    Rectangle box = new Rectangle(-1, -1);
    for (int y = 0; y < mask.height; y++) {
      int left = 0;
      int right = mask.width;
      while (left < right && mask.unsafe_get(left, y) == 0) {
        left++;
      }
      while (left < right && mask.unsafe_get(right - 1, y) == 0) {
        right--;
      }
      if (left < right) {
        box.add(new Rectangle(left, y, right - left, 1));
      }
    }
    GrayU8 framed = new GrayU8(box.width + 2 * margin, box.height + 2 * margin);
    ImageMiscOps.copy(box.x, box.y, margin, margin, box.width, box.height, mask, framed);
    return framed;
  }

  /** Returns it some times larger, with slopes in place of its steps. Its rim must be empty. */
  static GrayU8 enlarged(GrayU8 mask, int times) {
    GrayU8 bright = mask.createSameShape();
    PixelMath.multiply(mask, 255, bright);
    GrayU8 large = new GrayU8(mask.width * times, mask.height * times);
    new FDistort(bright, large).scaleExt().apply();
    return ThresholdImageOps.threshold(large, null, 127, false);
  }

  /** Returns it without holes. Its rim must be empty. */
  static GrayU8 filled(GrayU8 mask) {
    GrayS32 labels = new GrayS32(mask.width, mask.height);
    new LinearContourLabelChang2004(ConnectRule.FOUR)
        .process(BinaryImageOps.invert(mask, null), labels);
    GrayU8 filled = mask.createSameShape();
    for (int i = 0; i < filled.data.length; i++) {
      filled.data[i] = (byte) (labels.data[i] == labels.data[0] ? 0 : 1);
    }
    return filled;
  }

  /** Returns it filled as if its gaps of up to twice a reach were closed. */
  static GrayU8 bridged(GrayU8 mask, int reach) {
    GrayU8 grown = BinaryImageOps.dilate8(framed(mask, reach + 1), reach, null);
    return BinaryImageOps.erode8(filled(grown), reach, null);
  }
}
