package akin.extractor.media;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorConvertOp;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.IOException;
import java.util.Arrays;

/**
 * Reduces what ImageIO has decoded. Grey and RGB are read as they are stored, because Java's own
 * conversion is slow, and takes grey for linear light, turning 128 into 188.
 */
final class Rasters {
  private static final ColorModel PREMULTIPLIED =
      new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB_PRE).getColorModel();

  private Rasters() {}

  static Picture reduce(BufferedImage image, int longest) throws IOException {
    ColorModel model = image.getColorModel();
    ColorSpace space = model.getColorSpace();
    boolean isRgb = space.getType() == ColorSpace.TYPE_RGB;
    Reduction.Rows rows;
    Profile profile = Profile.SRGB;
    if (model instanceof IndexColorModel palette) {
      rows = indexed(image.getRaster(), palette);
    } else if (model instanceof ComponentColorModel
        && (isRgb || space.getType() == ColorSpace.TYPE_GRAY)) {
      rows = direct(image.getRaster(), model);
      if (isRgb && !space.isCS_sRGB() && space instanceof ICC_ColorSpace icc) {
        profile = Profile.of(icc.getProfile().getData());
      }
    } else {
      rows = converted(image);
    }
    return profile.apply(Reduction.of(image.getWidth(), image.getHeight(), longest, rows));
  }

  static Picture reduceYCbCr(Raster raster) throws IOException {
    int width = raster.getWidth();
    boolean grey = raster.getNumBands() == 1;
    byte[] samples = new byte[width * raster.getNumBands()];
    Reduction.Rows rows =
        (y, row) -> {
          raster.getDataElements(0, y, width, 1, samples);
          for (int x = 0; x < width; x++) {
            row[x] =
                grey
                    ? ColorSpaces.ofYCbCr(samples[x] & 0xff, 128, 128)
                    : ColorSpaces.ofYCbCr(
                        samples[3 * x] & 0xff,
                        samples[3 * x + 1] & 0xff,
                        samples[3 * x + 2] & 0xff);
          }
        };
    return Reduction.of(width, raster.getHeight(), Picture.LONGEST, rows);
  }

  static Picture reduceGrey(Raster raster, int transparent) throws IOException {
    Reduction.Rows rows =
        (y, row) -> {
          raster.getSamples(0, y, row.length, 1, 0, row);
          Arrays.setAll(row, x -> row[x] == transparent ? 0 : 0xff000000 | row[x] * 0x010101);
        };
    return Reduction.of(raster.getWidth(), raster.getHeight(), Picture.LONGEST, rows);
  }

  private static Reduction.Rows indexed(Raster raster, IndexColorModel palette) {
    return (y, row) -> {
      raster.getPixels(0, y, row.length, 1, row);
      for (int x = 0; x < row.length; x++) {
        row[x] = palette.getRGB(row[x]);
      }
    };
  }

  private static Reduction.Rows direct(Raster raster, ColorModel model) {
    int bands = raster.getNumBands();
    int colours = model.getNumColorComponents();
    int step = colours == 1 ? 0 : 1;
    boolean alpha = model.hasAlpha();
    Samples source = samples(raster, model);
    byte[] samples = new byte[raster.getWidth() * bands];
    return (y, row) -> {
      source.read(y, samples);
      for (int x = 0, i = 0; x < row.length; x++, i += bands) {
        row[x] =
            (alpha ? samples[i + colours] : 0xff) << 24
                | (samples[i] & 0xff) << 16
                | (samples[i + step] & 0xff) << 8
                | (samples[i + 2 * step] & 0xff);
      }
      for (int x = 0; model.isAlphaPremultiplied() && x < row.length; x++) {
        row[x] = PREMULTIPLIED.getRGB(row[x]);
      }
    };
  }

  /** Gives the samples of a row in 8 bits. */
  private interface Samples {
    void read(int y, byte[] samples);
  }

  private static Samples samples(Raster raster, ColorModel model) {
    int width = raster.getWidth();
    int type = raster.getTransferType();
    if (type == DataBuffer.TYPE_BYTE && model.getComponentSize(0) == Byte.SIZE) {
      return (y, samples) -> raster.getDataElements(0, y, width, 1, samples);
    }
    boolean real = type == DataBuffer.TYPE_FLOAT || type == DataBuffer.TYPE_DOUBLE;
    float range = real ? 1 : (1L << model.getComponentSize(0)) - 1;
    float lowest = type == DataBuffer.TYPE_SHORT ? Short.MIN_VALUE : 0;
    float[] values = new float[width * raster.getNumBands()];
    return (y, samples) -> {
      raster.getPixels(0, y, width, 1, values);
      for (int i = 0; i < values.length; i++) {
        // Samples of 32 bits are unsigned, but arrive signed.
        float value = type == DataBuffer.TYPE_INT && values[i] < 0 ? values[i] + range : values[i];
        samples[i] = (byte) Math.clamp(Math.round((value - lowest) * 0xff / range), 0, 0xff);
      }
    };
  }

  private static Reduction.Rows converted(BufferedImage image) {
    int width = image.getWidth();
    if (image.getColorModel().getColorSpace().isCS_sRGB()) {
      return (y, row) -> image.getRGB(0, y, width, 1, row, 0, width);
    }
    ColorConvertOp toSrgb = new ColorConvertOp(null);
    BufferedImage line = new BufferedImage(width, 1, BufferedImage.TYPE_INT_ARGB);
    return (y, row) ->
        toSrgb
            .filter(image.getSubimage(0, y, width, 1), line)
            .getRaster()
            .getDataElements(0, 0, width, 1, row);
  }
}
