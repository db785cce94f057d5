package akin.extractor.shape;

import static akin.common.Errors.invalid;

import akin.extractor.media.Media;
import akin.extractor.media.Picture;
import boofcv.alg.misc.ImageMiscOps;
import boofcv.alg.misc.ImageStatistics;
import boofcv.struct.image.GrayU8;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.protobuf.ByteString;

/**
 * What a picture shows on a plain ground. A line drawing stands for what it encloses.
 *
 * @param mask all its pieces, with their holes
 * @param moments those of the mask
 * @param silhouette its largest piece
 */
record Figure(GrayU8 mask, Moments moments, Silhouette silhouette) {
  /** Figures under half this size are enlarged, or their pixels would pass for their shape. */
  private static final int SIDE = 192;

  /** Ink that covers less than this share of what it encloses is a line. */
  private static final double LINE_SHARE = 0.3;

  /** Gaps in a line are closed up to this share of the figure's longer side. */
  private static final double GAP = 0.04;

  /** Each descriptor is offered the same bytes in turn, which are decoded only once. */
  private static final LoadingCache<ByteString, Figure> CUES =
      Caffeine.newBuilder().weakKeys().maximumSize(16).build(Figure::decode);

  /** Returns a picture's figure. That of a flat one is its whole rectangle. */
  static Figure in(Picture picture) {
    return picture.derive(
        Figure.class,
        _ -> {
          GrayU8 ink = Ink.of(picture);
          if (ImageStatistics.max(ink) == 0) {
            ImageMiscOps.fill(ink, 1);
          }
          return of(ink);
        });
  }

  static Figure ofCue(ByteString bytes) {
    return CUES.get(bytes);
  }

  private static Figure decode(ByteString bytes) {
    GrayU8 ink = Ink.of(Media.pictureOf(bytes));
    if (ImageStatistics.max(ink) == 0) {
      throw invalid("the shape's picture is blank; draw one shape on a plain ground");
    }
    return of(ink);
  }

  private static Figure of(GrayU8 ink) {
    GrayU8 mask = Masks.framed(ink, 1);
    int times = SIDE / Math.max(mask.width, mask.height);
    if (times > 1) {
      mask = Masks.enlarged(mask, times);
    }
    Silhouette silhouette = new Silhouette(mask);
    int inked = ImageStatistics.sum(mask);
    if (inked < LINE_SHARE * mask.totalPixels()) {
      int reach = (int) Math.ceil(GAP / 2 * Math.max(mask.width, mask.height));
      GrayU8 bridged = Masks.bridged(mask, reach);
      if (inked < LINE_SHARE * ImageStatistics.sum(bridged)) {
        // Bridges also fill narrow bays, so they are kept only where the line leaks.
        Silhouette closed = new Silhouette(bridged);
        return closed.extent() > 2 * silhouette.extent()
            ? of(bridged, closed)
            : of(Masks.filled(mask), silhouette);
      }
    }
    return of(mask, silhouette);
  }

  private static Figure of(GrayU8 mask, Silhouette silhouette) {
    return new Figure(mask, new Moments(mask), silhouette);
  }
}
