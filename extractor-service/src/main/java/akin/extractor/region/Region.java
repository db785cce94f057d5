package akin.extractor.region;

import akin.extractor.media.Picture;
import akin.extractor.shape.Silhouette;
import akin.v1.Box;
import java.awt.Rectangle;
import java.util.function.IntToDoubleFunction;

/** A connected part of a picture. */
final class Region {
  final Picture picture;

  /** Its pixels' positions in the picture, ascending. */
  final int[] pixels;

  final Profile rows;
  final Profile columns;

  /** Its share of each colour of the {@link Codebook}. */
  final float[] colors;

  /** Its mean in the space of {@link Tints}. */
  final float[] tint = new float[3];

  Region(Picture picture, float[][] tints, int[] pixels) {
    this.picture = picture;
    this.pixels = pixels;
    rows = new Profile(picture.height());
    columns = new Profile(picture.width());
    for (int pixel : pixels) {
      rows.add(y(pixel), x(pixel));
      columns.add(x(pixel), y(pixel));
    }
    colors = Codebook.shares(picture.pixels(), pixels);
    for (int band = 0; band < 3; band++) {
      tint[band] = (float) mean(tints[band]);
    }
  }

  int x(int pixel) {
    return pixel % picture.width();
  }

  int y(int pixel) {
    return pixel / picture.width();
  }

  /** Returns its share of the picture. */
  double area() {
    return (double) pixels.length / picture.pixels().length;
  }

  double mean(float[] plane) {
    double sum = 0;
    for (int pixel : pixels) {
      sum += plane[pixel];
    }
    return sum / pixels.length;
  }

  double mean(IntToDoubleFunction ofPixel) {
    double sum = 0;
    for (int pixel : pixels) {
      sum += ofPixel.applyAsDouble(pixel);
    }
    return sum / pixels.length;
  }

  Box box() {
    return boxWith(this);
  }

  /** Returns the box around it and another. */
  Box boxWith(Region other) {
    Rectangle both = bounds().union(other.bounds());
    return Box.newBuilder()
        .setX((float) both.x / picture.width())
        .setY((float) both.y / picture.height())
        .setWidth((float) both.width / picture.width())
        .setHeight((float) both.height / picture.height())
        .build();
  }

  private Rectangle bounds() {
    return new Rectangle(columns.start(), rows.start(), columns.length(), rows.length());
  }

  /** Tells how well it answers to a rectangle: its bounds should agree, and it should fill it. */
  double fit(Rectangle wanted) {
    double within = pixels.length * mean(pixel -> wanted.contains(x(pixel), y(pixel)) ? 1 : 0);
    Rectangle bounds = bounds();
    return size(bounds.intersection(wanted)) / size(bounds.union(wanted)) * Math.sqrt(within);
  }

  private static double size(Rectangle rectangle) {
    return rectangle.isEmpty() ? 0 : rectangle.getWidth() * rectangle.getHeight();
  }

  Silhouette silhouette() {
    boolean[] mask = new boolean[picture.pixels().length];
    for (int pixel : pixels) {
      mask[pixel] = true;
    }
    return Silhouette.of(mask, picture.width(), picture.height());
  }
}
