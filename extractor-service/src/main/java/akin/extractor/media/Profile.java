package akin.extractor.media;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.protobuf.ByteString;
import java.awt.color.CMMException;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.ColorConvertOp;
import java.awt.image.DataBufferByte;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts from an ICC profile to sRGB. It comes after reduction, when few pixels are left. */
final class Profile {
  static final Profile SRGB = new Profile(null);

  /** Profiles of RGB take a few kilobytes, and seldom more than a megabyte. */
  static final int MAX_BYTES = 4 << 20;

  /** A folder's photos share a few profiles, and preparing one takes longer than using it. */
  private static final LoadingCache<ByteString, Profile> KNOWN =
      Caffeine.newBuilder().maximumSize(8).build(Profile::parse);

  private final @Nullable ColorConvertOp toSrgb;

  private Profile(@Nullable ColorConvertOp toSrgb) {
    this.toSrgb = toSrgb;
  }

  /** Like viewers, takes a profile that is missing, broken or not of RGB for sRGB. */
  static Profile of(byte[] icc) {
    return icc.length == 0 || icc.length > MAX_BYTES ? SRGB : KNOWN.get(ByteString.copyFrom(icc));
  }

  private static Profile parse(ByteString icc) {
    try {
      ICC_Profile[] steps = {
        ICC_Profile.getInstance(icc.toByteArray()), ICC_Profile.getInstance(ColorSpace.CS_sRGB)
      };
      ColorConvertOp toSrgb = new ColorConvertOp(steps, null);
      return changesColours(toSrgb) ? new Profile(toSrgb) : SRGB;
    } catch (IllegalArgumentException | CMMException e) {
      return SRGB;
    }
  }

  /** Most embedded profiles are some maker's copy of sRGB. */
  private static boolean changesColours(ColorConvertOp toSrgb) {
    int[] colours =
        IntStream.range(0, 64)
            .map(i -> 0x202020 + 0x40 * (i / 16 * 0x10000 + i / 4 % 4 * 0x100 + i % 4))
            .toArray();
    int[] converted = convert(toSrgb, colours);
    return IntStream.range(0, 3 * colours.length)
        .anyMatch(
            i -> Math.abs(channel(colours[i / 3], i % 3) - channel(converted[i / 3], i % 3)) > 1);
  }

  Picture apply(Picture picture) {
    if (toSrgb == null) {
      return picture;
    }
    int[] pixels = picture.pixels();
    int[] converted = convert(toSrgb, pixels);
    int backdrop = convert(toSrgb, new int[] {Picture.BACKDROP})[0];
    for (int i = 0; i < pixels.length; i++) {
      int alpha = pixels[i] >>> 24;
      converted[i] =
          alpha << 24 | (alpha == 0xff ? converted[i] : restore(converted[i], alpha, backdrop));
    }
    return new Picture(picture.width(), picture.height(), converted);
  }

  Still apply(Still still) {
    return new Still(apply(still.picture()), still.width(), still.height());
  }

  /** Undoes the conversion of the backdrop that shows through a pixel, which was sRGB already. */
  private static int restore(int pixel, int alpha, int convertedBackdrop) {
    int restored = 0;
    for (int c = 0; c < 3; c++) {
      int error = channel(convertedBackdrop, c) - channel(Picture.BACKDROP, c);
      restored |= Math.clamp(channel(pixel, c) - error * (0xff - alpha) / 0xff, 0, 0xff) << (8 * c);
    }
    return restored;
  }

  private static int channel(int pixel, int index) {
    return pixel >> (8 * index) & 0xff;
  }

  private static int[] convert(ColorConvertOp toSrgb, int[] pixels) {
    byte[] samples = ColorSpaces.rgb(pixels);
    WritableRaster raster =
        Raster.createInterleavedRaster(
            new DataBufferByte(samples, samples.length),
            pixels.length,
            1,
            samples.length,
            3,
            new int[] {0, 1, 2},
            null);
    toSrgb.filter(raster, raster);
    int[] converted = new int[pixels.length];
    for (int i = 0; i < pixels.length; i++) {
      converted[i] =
          (samples[3 * i] & 0xff) << 16
              | (samples[3 * i + 1] & 0xff) << 8
              | (samples[3 * i + 2] & 0xff);
    }
    return converted;
  }
}
