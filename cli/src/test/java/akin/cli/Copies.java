package akin.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.protobuf.ByteString;
import java.awt.Image;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;

/** Changes and saves pictures, as the programs do that make copies. */
final class Copies {
  private Copies() {}

  static BufferedImage scaled(BufferedImage picture, double factor) {
    int width = (int) (picture.getWidth() * factor);
    int height = (int) (picture.getHeight() * factor);
    BufferedImage scaled = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    scaled
        .createGraphics()
        .drawImage(
            picture.getScaledInstance(width, height, Image.SCALE_AREA_AVERAGING), 0, 0, null);
    return scaled;
  }

  /** Returns the pixels that show a picture upright under an EXIF orientation, from 1 to 8. */
  static BufferedImage turned(BufferedImage picture, int orientation) {
    int right = picture.getWidth() - 1;
    int bottom = picture.getHeight() - 1;
    return Originals.paint(
        1 + (orientation < 5 ? right : bottom),
        1 + (orientation < 5 ? bottom : right),
        (x, y) ->
            switch (orientation) {
              case 1 -> picture.getRGB(x, y);
              case 2 -> picture.getRGB(right - x, y);
              case 3 -> picture.getRGB(right - x, bottom - y);
              case 4 -> picture.getRGB(x, bottom - y);
              case 5 -> picture.getRGB(y, x);
              case 6 -> picture.getRGB(right - y, x);
              case 7 -> picture.getRGB(right - y, bottom - x);
              default -> picture.getRGB(y, bottom - x);
            });
  }

  static BufferedImage brightened(BufferedImage picture, int levels) {
    return Originals.paint(
        picture.getWidth(),
        picture.getHeight(),
        (x, y) -> {
          int pixel = picture.getRGB(x, y);
          return Originals.rgb(
              (pixel >> 16 & 0xff) + levels, (pixel >> 8 & 0xff) + levels, (pixel & 0xff) + levels);
        });
  }

  static BufferedImage converted(BufferedImage picture, BufferedImage onto) {
    onto.createGraphics().drawImage(picture, 0, 0, null);
    return onto;
  }

  static BufferedImage converted(BufferedImage picture, int type) {
    return converted(picture, new BufferedImage(picture.getWidth(), picture.getHeight(), type));
  }

  static BufferedImage sixteenBit(BufferedImage picture) {
    ComponentColorModel model =
        new ComponentColorModel(
            ColorSpace.getInstance(ColorSpace.CS_sRGB),
            false,
            false,
            Transparency.OPAQUE,
            DataBuffer.TYPE_USHORT);
    return converted(
        picture,
        new BufferedImage(
            model,
            model.createCompatibleWritableRaster(picture.getWidth(), picture.getHeight()),
            false,
            null));
  }

  static ByteString png(BufferedImage picture) throws IOException {
    return save("png", 0.8f, List.of(picture));
  }

  static ByteString jpeg(BufferedImage picture, int quality) throws IOException {
    return save("jpeg", quality / 100f, List.of(picture));
  }

  static ByteString gif(List<BufferedImage> frames) throws IOException {
    return save("gif", 1, frames);
  }

  static ByteString withOrientation(ByteString jpeg, int orientation) {
    // An EXIF segment, a TIFF header, and a directory of one entry.
    String exif =
        String.join(
            "",
            "ffe10022457869660000",
            "4d4d002a00000008",
            "0001011200030000000100%02x000000000000".formatted(orientation));
    return jpeg.substring(0, 2)
        .concat(ByteString.copyFrom(HexFormat.of().parseHex(exif)))
        .concat(jpeg.substring(2));
  }

  /** Returns a grey video in the format YUV4MPEG2, at two frames a second. */
  static ByteString video(List<BufferedImage> frames) throws IOException {
    int width = frames.getFirst().getWidth();
    int height = frames.getFirst().getHeight();
    try (ByteString.Output out = ByteString.newOutput()) {
      out.write("YUV4MPEG2 W%d H%d F2:1 Cmono\n".formatted(width, height).getBytes(US_ASCII));
      for (BufferedImage frame : frames) {
        out.write("FRAME\n".getBytes(US_ASCII));
        for (int pixel : frame.getRGB(0, 0, width, height, null, 0, width)) {
          out.write(pixel >> 8);
        }
      }
      return out.toByteString();
    }
  }

  private static ByteString save(String format, float quality, List<BufferedImage> frames)
      throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
    ImageWriteParam options = writer.getDefaultWriteParam();
    options.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    options.setCompressionType(options.getCompressionTypes()[0]);
    options.setCompressionQuality(quality);
    ByteString.Output bytes = ByteString.newOutput();
    try (var out = ImageIO.createImageOutputStream(bytes)) {
      writer.setOutput(out);
      if (frames.size() == 1) {
        writer.write(null, new IIOImage(frames.getFirst(), null, null), options);
      } else {
        writer.prepareWriteSequence(null);
        for (BufferedImage frame : frames) {
          writer.writeToSequence(new IIOImage(frame, null, null), options);
        }
        writer.endWriteSequence();
      }
    }
    return bytes.toByteString();
  }
}
