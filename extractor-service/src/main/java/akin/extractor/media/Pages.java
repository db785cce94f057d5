package akin.extractor.media;

import java.io.EOFException;
import java.io.IOException;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** The pictures in a file that ImageIO reads. */
final class Pages implements AutoCloseable {
  /** A picture that would take more is thinned out as it is decoded, and averaged from there. */
  private static final long RASTER_BYTES = 64 << 20;

  /** ImageIO fills a cut JPEG with grey, and only warns of it, in these words. */
  private static final Pattern CUT_SHORT =
      Pattern.compile("premature end of data segment|0xd9 instead of RST");

  private final ImageInputStream in;
  private final ImageReader reader;
  private boolean cut;

  Pages(Content content, String format) throws IOException {
    reader = ImageIO.getImageReadersByFormatName(format).next();
    in =
        content.isOnDisk()
            ? ImageIO.createImageInputStream(content.file().toFile())
            : new MemoryCacheImageInputStream(content.open());
    reader.setInput(in, false, true);
    reader.addIIOReadWarningListener((_, warning) -> cut |= CUT_SHORT.matcher(warning).find());
  }

  static Still first(Content content, String format) throws IOException {
    try (Pages pages = new Pages(content, format)) {
      return pages.read(0, Picture.LONGEST);
    }
  }

  int count() throws IOException {
    return reader.getNumImages(true);
  }

  long pixels(int page) throws IOException {
    return (long) reader.getWidth(page) * reader.getHeight(page);
  }

  Still read(int page, int longest) throws IOException {
    return read(page, thinning -> Rasters.reduce(reader.read(page, thinning), longest));
  }

  /** Reads a JPEG in grey or YCbCr without applying its profile. */
  Still readYCbCr() throws IOException {
    return read(0, thinning -> Rasters.reduceYCbCr(reader.readRaster(0, thinning)));
  }

  /** Reads a grey picture in which one of the 256 levels is transparent. */
  Still readGrey(int transparent) throws IOException {
    return read(
        0, thinning -> Rasters.reduceGrey(reader.read(0, thinning).getRaster(), transparent));
  }

  private interface Reading {
    Picture read(ImageReadParam thinning) throws IOException;
  }

  private Still read(int page, Reading reading) throws IOException {
    int width = reader.getWidth(page);
    int height = reader.getHeight(page);
    MediaLimits.checkPicture(width, height);
    ImageTypeSpecifier type = reader.getImageTypes(page).next();
    long bytes = pixels(page) * type.getColorModel().getPixelSize() / Byte.SIZE;
    // An odd step does not fall in with checks, halftones and grids, whose periods are mostly even.
    int step = (int) Math.ceil(Math.sqrt((double) bytes / RASTER_BYTES)) | 1;
    ImageReadParam thinning = reader.getDefaultReadParam();
    thinning.setSourceSubsampling(step, step, 0, 0);
    Picture picture = Budget.HEAP.spend(bytes / step / step, () -> reading.read(thinning));
    if (cut) {
      throw new EOFException();
    }
    return new Still(picture, width, height);
  }

  @Override
  public void close() throws IOException {
    reader.dispose();
    in.close();
  }
}
