package akin.extractor.media;

import com.google.common.math.Stats;
import com.google.common.primitives.Floats;
import com.google.protobuf.ByteString;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Makes the small pictures that stand for files in results. */
final class Thumbnails {
  private static final int SIDE = 256;
  private static final int CANDIDATES = 8;

  private Thumbnails() {}

  /** Returns the frame with the most contrast among a few, which is no black opening or fade. */
  static Picture poster(List<Frame> frames) {
    return IntStream.range(0, CANDIDATES)
        .mapToObj(i -> frames.get((2 * i + 1) * frames.size() / (2 * CANDIDATES)).picture())
        .max(Comparator.comparingDouble(Thumbnails::contrast))
        .orElseThrow();
  }

  private static double contrast(Picture picture) {
    return Stats.of(Floats.asList(picture.within(32).grey())).populationVariance();
  }

  static ByteString jpeg(Picture picture) throws IOException {
    Picture small = picture.within(SIDE);
    int[] pixels = small.pixels();
    BufferedImage image =
        new BufferedImage(small.width(), small.height(), BufferedImage.TYPE_3BYTE_BGR);
    image.getRaster().setDataElements(0, 0, small.width(), small.height(), ColorSpaces.rgb(pixels));
    ByteString.Output bytes = ByteString.newOutput();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "jpeg", out);
    }
    return bytes.toByteString();
  }
}
