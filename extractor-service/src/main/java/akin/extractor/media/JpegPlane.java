package akin.extractor.media;

import akin.extractor.media.JpegHeader.Component;
import java.util.Arrays;

/** The lowest coefficients of each block in one channel of a JPEG, and the means that they give. */
final class JpegPlane {
  /** In zigzag order, these hold the block's mean and its slopes across, down and aslant. */
  static final int FOR_QUARTERS = 5;

  private static final int SIDE = 8;

  /** The mean of the slowest cosine over half a block. */
  private static final float HALF_WAVE = 0.6407f;

  final Component component;

  /** The blocks across and down that the picture covers. */
  final int columns;

  final int rows;

  /** The coding units across and down. Those at the edges may have blocks beyond the picture. */
  final int unitColumns;

  final int unitRows;

  /** The blocks in a row of {@link #coefficients}, and the coefficients of each. */
  final int stride;

  final int kept;
  final short[] coefficients;

  /** The quantisation steps, which are known once a scan has reached this plane. */
  int[] steps = {};

  private final int mostDown;
  private final int[] columnOf;

  /** Gives a mean for each block, or for each quarter of one. */
  JpegPlane(JpegHeader header, Component component, boolean quarters) {
    this.component = component;
    int mostAcross = header.components().stream().mapToInt(Component::across).max().orElseThrow();
    mostDown = header.components().stream().mapToInt(Component::down).max().orElseThrow();
    columns = Math.ceilDiv(header.width() * component.across(), SIDE * mostAcross);
    rows = Math.ceilDiv(header.height() * component.down(), SIDE * mostDown);
    unitColumns = Math.ceilDiv(header.width(), SIDE * mostAcross);
    unitRows = Math.ceilDiv(header.height(), SIDE * mostDown);
    stride = unitColumns * component.across();
    kept = quarters ? FOR_QUARTERS : 1;
    coefficients = new short[kept * stride * unitRows * component.down()];
    columnOf = new int[reduced(header.width())];
    Arrays.setAll(columnOf, x -> x * component.across() / mostAcross);
  }

  /** Returns how many means make up a length. One that is mostly of padding does not count. */
  int reduced(int pixels) {
    int each = kept == 1 ? SIDE : SIDE / 2;
    return Math.max(1, (pixels + each / 2) / each);
  }

  /** Gives a row of means, stretched to the picture's width. */
  void means(int y, int[] means) {
    int row = y * component.down() / mostDown;
    if (kept == 1) {
      for (int x = 0, start = row * stride; x < means.length; x++) {
        means[x] = 128 + ((coefficients[start + columnOf[x]] * steps[0] + SIDE / 2) >> 3);
      }
      return;
    }
    float slope = HALF_WAVE * (float) Math.sqrt(2);
    float down = row % 2 == 0 ? slope : -slope;
    for (int x = 0, start = row / 2 * stride; x < means.length; x++) {
      int at = kept * (start + (columnOf[x] >> 1));
      float across = slope * (1 - 2 * (columnOf[x] & 1));
      float level = coefficients[at] * steps[0] + down * coefficients[at + 2] * steps[2];
      float tilt = coefficients[at + 1] * steps[1] + down * coefficients[at + 4] * steps[4];
      means[x] = (int) (128.5f + (level + across * tilt) / SIDE);
    }
  }
}
