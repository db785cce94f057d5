package akin.extractor.media;

import java.awt.Dimension;

/** A decoded picture, and the size that it has in its file. */
record Still(Picture picture, int width, int height) {

  Dimension size() {
    return new Dimension(width, height);
  }

  /** Returns it upright, given the EXIF orientation that it was stored in, from 1 to 8. */
  Still upright(int orientation) {
    if (orientation < 2 || orientation > 8) {
      return this;
    }
    boolean transposed = orientation >= 5;
    boolean fromRight = orientation == 2 || orientation == 3 || orientation >= 7;
    boolean fromBottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    int columns = picture.width();
    int rows = picture.height();
    int[] stored = picture.pixels();
    int[] pixels = new int[stored.length];
    for (int y = 0; y < rows; y++) {
      int start = (fromBottom ? rows - 1 - y : y) * columns;
      for (int x = 0; x < columns; x++) {
        pixels[transposed ? x * rows + y : y * columns + x] =
            stored[start + (fromRight ? columns - 1 - x : x)];
      }
    }
    return transposed
        ? new Still(new Picture(rows, columns, pixels), height, width)
        : new Still(new Picture(columns, rows, pixels), width, height);
  }
}
