package akin.cli;

import com.google.protobuf.ByteString;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Random;
import java.util.function.Consumer;
import javax.imageio.ImageIO;

/** Makes PNG files of shapes. */
final class Drawings {
  static final Color CLEAR = new Color(0, true);

  private Drawings() {}

  /** Returns a lopsided polygon within the unit circle. */
  static Shape polygon(long seed) {
    Random random = new Random(seed * 7919);
    int corners = 7 + random.nextInt(8);
    Path2D path = new Path2D.Double();
    path.moveTo(1, 0);
    for (int i = 1; i < corners; i++) {
      double angle = 2 * Math.PI * i / corners;
      double radius = random.nextDouble(0.3, 1);
      path.lineTo(radius * Math.cos(angle), radius * Math.sin(angle));
    }
    path.closePath();
    return path;
  }

  /** Moves a shape from the unit circle. A negative radius mirrors it. */
  static Shape placed(Shape shape, double x, double y, double radius, double turn) {
    AffineTransform transform = AffineTransform.getTranslateInstance(x, y);
    transform.rotate(turn);
    transform.scale(radius, Math.abs(radius));
    return transform.createTransformedShape(shape);
  }

  static Shape stroked(Shape shape, float width) {
    return new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND)
        .createStrokedShape(shape);
  }

  static ByteString png(int width, int height, Color ground, Color ink, Shape shape) {
    return png(
        width,
        height,
        canvas -> {
          canvas.setBackground(ground);
          canvas.clearRect(0, 0, width, height);
          canvas.setColor(ink);
          canvas.fill(shape);
        });
  }

  static ByteString png(int width, int height, Consumer<Graphics2D> painter) {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
    Graphics2D canvas = image.createGraphics();
    canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    painter.accept(canvas);
    canvas.dispose();
    try (ByteString.Output out = ByteString.newOutput()) {
      ImageIO.write(image, "png", out);
      return out.toByteString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
