package akin.extractor.model;

import akin.extractor.media.Picture;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.util.Optional;

/** Resizes, crops and normalises pictures as a model's preprocessor_config.json says. */
final class Preprocessor {
  private static final int LONGEST = 1024;
  private static final int CHANNELS = 3;

  /** From this size on, ConvNeXt's processor stretches a picture instead of cropping it. */
  private static final int CONVNEXT_STRETCHES = 384;

  /** Pillow's number for its filter. */
  private static final double BILINEAR = 2;

  private record Size(int width, int height) {}

  private final Size size;
  private final Size crop;
  private final boolean keepsProportions;
  private final boolean cubic;
  private final double[] factors = new double[CHANNELS];
  private final double[] shifts = new double[CHANNELS];

  Preprocessor(Config config) {
    Size given = size(config, "size").orElseThrow(Preprocessor::badSize);
    Optional<Double> share = config.number("crop_pct");
    Optional<Size> cropped =
        size(config, "crop_size").filter(_ -> config.flag("do_center_crop", true));
    if (share.isPresent()) {
      keepsProportions = given.width() < CONVNEXT_STRETCHES;
      size = keepsProportions ? square(given.width() / share.get()) : given;
      crop = given;
    } else {
      // A bare number means the shorter side where a crop follows, and else both.
      keepsProportions =
          config.number("size.shortest_edge").isPresent()
              || (cropped.isPresent() && config.number("size.width").isEmpty());
      size = given;
      crop = cropped.orElse(given);
    }
    if (crop.width() > size.width() || crop.height() > size.height()) {
      throw badSize();
    }
    cubic = config.number("resample").orElse(BILINEAR) != BILINEAR;
    double rescale =
        config.flag("do_rescale", true) ? config.number("rescale_factor").orElse(1.0 / 255) : 1;
    boolean normalize = config.flag("do_normalize", true);
    for (int channel = 0; channel < CHANNELS; channel++) {
      double deviation = normalize ? ofChannel(config, "image_std", channel) : 1;
      factors[channel] = rescale / deviation;
      shifts[channel] = normalize ? -ofChannel(config, "image_mean", channel) / deviation : 0;
    }
  }

  private static Optional<Size> size(Config config, String key) {
    if (!config.get(key, JsonElement::isJsonObject).orElse(false)) {
      return config.number(key).map(Preprocessor::square);
    }
    return config
        .number(key + ".shortest_edge")
        .map(Preprocessor::square)
        .or(
            () ->
                Optional.of(
                    new Size(
                        side(config.number(key + ".width").orElse(0.0)),
                        side(config.number(key + ".height").orElse(0.0)))));
  }

  private static Size square(double side) {
    return new Size(side(side), side(side));
  }

  private static int side(double length) {
    if (!(length >= 1 && length <= LONGEST)) {
      throw badSize();
    }
    return (int) length;
  }

  private static BadModel badSize() {
    return new BadModel(
        "its %s must give a size of up to %d pixels, and no larger crop",
        Layout.PREPROCESSOR, LONGEST);
  }

  private static double ofChannel(Config config, String key, int channel) {
    return config
        .get(
            key,
            value ->
                (value instanceof JsonArray list && list.size() == CHANNELS
                        ? list.get(channel)
                        : value)
                    .getAsDouble())
        .orElse(0.5);
  }

  int width() {
    return crop.width();
  }

  int height() {
    return crop.height();
  }

  /** Returns the red, green and blue planes, one after the other. */
  float[] planes(Picture picture) {
    int shorter = Math.min(picture.width(), picture.height());
    int width = keepsProportions ? size.width() * picture.width() / shorter : size.width();
    int height = keepsProportions ? size.height() * picture.height() / shorter : size.height();
    Resampler across = new Resampler(picture.width(), width, crop.width(), cubic);
    Resampler down = new Resampler(picture.height(), height, crop.height(), cubic);
    int area = crop.width() * crop.height();
    float[] planes = new float[CHANNELS * area];
    for (int channel = 0; channel < CHANNELS; channel++) {
      int[] plane = new int[picture.pixels().length];
      for (int i = 0; i < plane.length; i++) {
        plane[i] = picture.pixels()[i] >> (16 - 8 * channel) & 0xff;
      }
      plane = down.resizeAndTranspose(across.resizeAndTranspose(plane));
      for (int i = 0; i < area; i++) {
        planes[channel * area + i] = (float) (plane[i] * factors[channel] + shifts[channel]);
      }
    }
    return planes;
  }
}
