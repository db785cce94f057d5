package akin.extractor.media;

import static akin.common.Errors.invalid;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.common.collect.Iterators;
import com.google.protobuf.ByteString;
import io.grpc.StatusRuntimeException;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.WritableRaster;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Decodes pictures, telling their format by content. */
final class Pictures {
  private static final long MAX_PIXELS = 250_000_000;

  /** Larger pictures are thinned out to about this many pixels as they are decoded. */
  private static final int WORKING_PIXELS = 1 << 18;

  /** What shows through transparency. Both black and white drawings stand out against it. */
  private static final Color BACKDROP = new Color(0xa0a0a0);

  /** ImageIO fills a cut JPEG with grey, and only warns of it, in these words. */
  private static final String CUT_SHORT = "premature end of data segment";

  private Pictures() {}

  /** Returns the first frame's sRGB pixels, or fails with INVALID_ARGUMENT. */
  static Picture decode(Content content) {
    try (java.io.InputStream in = content.open()) {
      Picture p = decode(ByteString.readFrom(in));
      return Math.max(p.width(), p.height()) > Picture.LONGEST ? p.fitted(Picture.LONGEST) : p;
    } catch (IOException e) {
      throw new java.io.UncheckedIOException(e);
    }
  }

  static Picture decode(ByteString media) {
    try (ImageInputStream in = new MemoryCacheImageInputStream(media.newInput())) {
      if (isCutWebp(media)) {
        throw new EOFException();
      }
      return flatten(read(in));
    } catch (StatusRuntimeException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // Decoders meet broken files with every kind of exception.
      throw invalid(
          "the picture is damaged (%s)",
          Objects.requireNonNullElse(e.getMessage(), "it ends too soon"));
    } catch (OutOfMemoryError e) {
      // Some decoders allocate the whole picture at once, however much of it is asked for.
      throw invalid("the picture is too large for the extractor's memory; raise its -Xmx");
    }
  }

  /** The lossless WebP decoder makes up what is missing, but the header has the true length. */
  private static boolean isCutWebp(ByteString media) {
    return media.size() >= 8
        && media.startsWith(ByteString.copyFromUtf8("RIFF"))
        && media.substring(8).startsWith(ByteString.copyFromUtf8("WEBP"))
        && Integer.toUnsignedLong(
                media.substring(4, 8).asReadOnlyByteBuffer().order(LITTLE_ENDIAN).getInt())
            > media.size() - 8;
  }

  private static Picture flatten(BufferedImage picture) {
    BufferedImage opaque =
        new BufferedImage(picture.getWidth(), picture.getHeight(), BufferedImage.TYPE_INT_RGB);
    Graphics2D canvas = opaque.createGraphics();

    canvas.drawImage(greyAsRgb(picture), 0, 0, BACKDROP, null);
    canvas.dispose();
    int w = opaque.getWidth();
    int[] pixels = opaque.getRGB(0, 0, w, opaque.getHeight(), null, 0, w);
    for (int i = 0; picture.getColorModel().hasAlpha() && i < pixels.length; i++) {
      pixels[i] &= picture.getRGB(i % w, i / w) | 0xffffff;
    }
    return new Picture(w, opaque.getHeight(), pixels);
  }

  /** Java draws grey with alpha as linear light, turning 128 into 188. Files mean sRGB. */
  private static BufferedImage greyAsRgb(BufferedImage picture) {
    if (!(picture.getColorModel() instanceof ComponentColorModel model)
        || model.getColorSpace().getType() != ColorSpace.TYPE_GRAY
        || !model.hasAlpha()) {
      return picture;
    }
    WritableRaster bands =
        picture
            .getRaster()
            .createWritableChild(
                0, 0, picture.getWidth(), picture.getHeight(), 0, 0, new int[] {0, 0, 0, 1});
    ComponentColorModel rgb =
        new ComponentColorModel(
            ColorSpace.getInstance(ColorSpace.CS_sRGB),
            true,
            model.isAlphaPremultiplied(),
            model.getTransparency(),
            model.getTransferType());
    return new BufferedImage(rgb, bands, model.isAlphaPremultiplied(), null);
  }

  private static BufferedImage read(ImageInputStream in) throws IOException {
    // WBMP has no magic number, so its reader claims files that are no pictures.
    Iterator<ImageReader> readers =
        Iterators.filter(
            ImageIO.getImageReaders(in),
            reader ->
                !Arrays.asList(reader.getOriginatingProvider().getFormatNames()).contains("wbmp"));
    if (!readers.hasNext()) {
      throw invalid("it is not a JPEG, PNG, GIF, WebP, TIFF or BMP picture");
    }
    ImageReader reader = readers.next();
    try {
      reader.setInput(in);
      long pixels = (long) reader.getWidth(0) * reader.getHeight(0);
      if (pixels > MAX_PIXELS) {
        throw invalid("the picture has %,d pixels; the limit is %,d", pixels, MAX_PIXELS);
      }
      int step = Math.max(1, (int) Math.sqrt((double) pixels / WORKING_PIXELS));
      ImageReadParam thinning = reader.getDefaultReadParam();
      thinning.setSourceSubsampling(step, step, 0, 0);
      List<String> warnings = new ArrayList<>();
      reader.addIIOReadWarningListener((_, warning) -> warnings.add(warning));
      BufferedImage picture = reader.read(0, thinning);
      if (warnings.stream().anyMatch(warning -> warning.contains(CUT_SHORT))) {
        throw new EOFException();
      }
      return picture;
    } finally {
      reader.dispose();
    }
  }
}
