package akin.cli;

import com.google.protobuf.ByteString;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;

/** A picture of plain figures, whose places are fractions of its sides. */
final class Scene {
  final BufferedImage image;
  private final Graphics2D pen;

  Scene(int width, int height, int ground) {
    image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    pen = image.createGraphics();
    pen.scale(width, height);
    box(ground, 0, 0, 1, 1);
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
  }

  Scene figure(int rgb, Shape shape) {
    pen.setColor(new Color(rgb));
    pen.fill(shape);
    return this;
  }

  Scene box(int rgb, double x, double y, double width, double height) {
    return figure(rgb, new Rectangle2D.Double(x, y, width, height));
  }

  Scene disc(int rgb, double x, double y, double radius) {
    return figure(rgb, new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius));
  }

  ByteString as(String format) {
    try (ByteString.Output out = ByteString.newOutput()) {
      ImageIO.write(image, format, out);
      return out.toByteString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
