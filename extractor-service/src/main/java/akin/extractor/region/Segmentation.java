package akin.extractor.region;

import static akin.common.Errors.invalid;

import akin.extractor.media.Media;
import akin.extractor.media.Picture;
import akin.v1.Box;
import boofcv.abst.segmentation.ImageSuperpixels;
import boofcv.factory.segmentation.ConfigFh04;
import boofcv.factory.segmentation.FactoryImageSegmentation;
import boofcv.struct.ConnectRule;
import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayS32;
import boofcv.struct.image.Planar;
import java.awt.Rectangle;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * A picture cut into a few connected regions, largest first. The graph method of Felzenszwalb and
 * Huttenlocher finds small patches, which {@link Merging} joins.
 *
 * @param picture the small copy whose pixels the regions hold
 */
record Segmentation(Picture picture, List<Region> regions) {
  private static final int SIDE = 160;
  private static final float PATCH_TOLERANCE = 15;
  private static final int LEAST_PATCH = 12;

  /** A box may pass the picture's edge by this much, as one does whose numbers were rounded. */
  private static final double OVERHANG = 0.02;

  static Segmentation of(Picture picture) {
    return picture.derive(Segmentation.class, whole -> cut(whole.fitted(SIDE)));
  }

  /** Returns those of a picture, and none for other media. */
  static List<Region> regions(Media media) {
    return media.kind() == Media.Kind.PICTURE ? of(media.picture()).regions : List.of();
  }

  private static Segmentation cut(Picture picture) {
    float[][] tints = Tints.of(picture.lab());
    Planar<GrayF32> image = new Planar<>(GrayF32.class, picture.width(), picture.height(), 3);
    for (int band = 0; band < 3; band++) {
      image.getBand(band).setData(tints[band]);
    }
    ImageSuperpixels<Planar<GrayF32>> patches =
        FactoryImageSegmentation.fh04(
            new ConfigFh04(PATCH_TOLERANCE, LEAST_PATCH, ConnectRule.FOUR, 0),
            image.getImageType());
    GrayS32 labels = new GrayS32(picture.width(), picture.height());
    patches.segment(image, labels);
    return new Segmentation(
        picture,
        new Merging(tints, labels, patches.getTotalSuperpixels())
            .regions().stream()
                .map(pixels -> new Region(picture, tints, pixels))
                .sorted(Comparator.comparingDouble(Region::area).reversed())
                .toList());
  }

  /** Fails with INVALID_ARGUMENT unless a box lies in the picture. */
  static void check(Box box) {
    if (!(isWithin(box.getX(), box.getWidth()) && isWithin(box.getY(), box.getHeight()))) {
      throw invalid(
          "the box %s %s %s %s leaves the picture; give x, y, width and height as fractions from 0 to 1",
          box.getX(), box.getY(), box.getWidth(), box.getHeight());
    }
  }

  private static boolean isWithin(float start, float length) {
    return start >= 0 && length >= 0 && start + length <= 1 + OVERHANG;
  }

  /** Returns the region that fits a box best. A box without area stands for one pixel. */
  Region fitting(Box box) {
    check(box);
    int width = picture.width();
    int height = picture.height();
    Rectangle wanted =
        new Rectangle(
            Math.min(width - 1, (int) (box.getX() * width)),
            Math.min(height - 1, (int) (box.getY() * height)),
            Math.max(1, Math.round(box.getWidth() * width)),
            Math.max(1, Math.round(box.getHeight() * height)));
    return Collections.max(regions, Comparator.comparingDouble(region -> region.fit(wanted)));
  }
}
