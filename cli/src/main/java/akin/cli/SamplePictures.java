package akin.cli;

import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import javax.imageio.ImageIO;

/** Draws simple landscapes, for a demo that needs no files. */
public final class SamplePictures {
  private static final int WIDTH = 192;
  private static final int HEIGHT = 128;
  private static final int PER_SCENE = 12;

  private record Scene(String name, int sky, int horizon, int ground) {}

  private static final List<Scene> SCENES =
      List.of(
          new Scene("beach", 0x3d9be9, 0x35c4c8, 0xe8d49a),
          new Scene("desert", 0x8fc1e8, 0xf3dcae, 0xc9772f),
          new Scene("forest", 0xa9d6c0, 0x4f9a4a, 0x1d4f22),
          new Scene("night", 0x070b2b, 0x25307a, 0x101018),
          new Scene("snow", 0x9db4cc, 0xdde6ee, 0xfafafa),
          new Scene("sunset", 0x6a2c82, 0xff8a2a, 0x5a1c14));

  private SamplePictures() {}

  /** Fills a new folder with the same pictures each time, and returns it. */
  public static Path draw(Path folder) throws IOException {
    Files.createDirectories(folder);
    Random random = new Random(0);
    for (Scene scene : SCENES) {
      for (int i = 1; i <= PER_SCENE; i++) {
        ImageIO.write(
            draw(scene, random),
            "png",
            folder.resolve(String.format(Locale.ROOT, "%s-%02d.png", scene.name(), i)).toFile());
      }
    }
    return folder;
  }

  private static BufferedImage draw(Scene scene, Random random) {
    BufferedImage picture = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
    Graphics2D canvas = picture.createGraphics();
    int horizon = random.nextInt(HEIGHT * 2 / 5, HEIGHT * 3 / 4);
    canvas.setPaint(
        new GradientPaint(
            0, 0, near(scene.sky(), random), 0, horizon, near(scene.horizon(), random)));
    canvas.fillRect(0, 0, WIDTH, HEIGHT);
    for (int x = -WIDTH / 4; x < WIDTH; x += WIDTH / 8) {
      canvas.setColor(near(scene.ground(), random));
      canvas.fillOval(x, horizon + random.nextInt(-8, 8), WIDTH / 2, HEIGHT);
    }
    canvas.dispose();
    return picture;
  }

  private static Color near(int rgb, Random random) {
    IntUnaryOperator channel =
        shift -> Math.clamp((rgb >> shift & 0xff) + random.nextLong(-12, 13), 0, 255);
    return new Color(channel.applyAsInt(16), channel.applyAsInt(8), channel.applyAsInt(0));
  }
}
