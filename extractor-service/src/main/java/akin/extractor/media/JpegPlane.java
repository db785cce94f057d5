package akin.extractor.media;

import akin.extractor.media.JpegHeader.Component;
import java.util.Arrays;

/** The first coefficient of each block in one channel of a JPEG. */
final class JpegPlane {
  private static final int SIDE = 8;

  final Component component;

  /** The blocks across and down that the picture covers. */
  final int columns;

  final int rows;

  /** The coding units across and down. Those at the edges may have blocks beyond the picture. */
  final int unitColumns;

  final int unitRows;

  final int stride;
  final short[] coefficients;

  /** The quantisation step, which is 0 until a scan has reached this plane. */
  int step;

  private final int mostDown;
  private final int[] columnOf;

  JpegPlane(JpegHeader header, Component component) {
    this.component = component;
    int mostAcross = header.components().stream().mapToInt(Component::across).max().orElseThrow();
    mostDown = header.components().stream().mapToInt(Component::down).max().orElseThrow();
    columns = Math.ceilDiv(header.width() * component.across(), SIDE * mostAcross);
    rows = Math.ceilDiv(header.height() * component.down(), SIDE * mostDown);
    unitColumns = Math.ceilDiv(header.width(), SIDE * mostAcross);
    unitRows = Math.ceilDiv(header.height(), SIDE * mostDown);
    stride = unitColumns * component.across();
    coefficients = new short[stride * unitRows * component.down()];
    columnOf = new int[blocks(header.width())];
    Arrays.setAll(columnOf, x -> x * component.across() / mostAcross);
  }

  /** Returns how many blocks make up a length. One that is mostly padding does not count. */
  static int blocks(int pixels) {
    return Math.max(1, (pixels + SIDE / 2) / SIDE);
  }

  /** Gives the means of a row of the picture's blocks. The coefficient is eight times the mean. */
  void means(int y, int[] means) {
    int start = y * component.down() / mostDown * stride;
    for (int x = 0; x < means.length; x++) {
      means[x] = 128 + (coefficients[start + columnOf[x]] * step + SIDE / 2 >> 3);
    }
  }
}
