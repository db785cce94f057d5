package akin.extractor.media;

/** Converts sRGB pixels. Tables stand in for powers, which would take most of a picture's time. */
public final class ColorSpaces {
  private static final int STEPS = 8192;
  private static final float[] LINEAR = new float[256];
  private static final float[] CUBE_ROOT = new float[STEPS + 2];

  static {
    for (int i = 0; i < LINEAR.length; i++) {
      double value = i / 255.0;
      LINEAR[i] =
          (float) (value <= 0.04045 ? value / 12.92 : StrictMath.pow((value + 0.055) / 1.055, 2.4));
    }
    for (int i = 0; i < CUBE_ROOT.length; i++) {
      double value = (double) i / STEPS;
      CUBE_ROOT[i] =
          (float) (value > 0.008856 ? StrictMath.cbrt(value) : 7.787 * value + 16.0 / 116);
    }
  }

  private ColorSpaces() {}

  static float[] luma(int[] pixels) {
    float[] luma = new float[pixels.length];
    for (int i = 0; i < luma.length; i++) {
      int pixel = pixels[i];
      luma[i] =
          (299 * (pixel >> 16 & 0xff) + 587 * (pixel >> 8 & 0xff) + 114 * (pixel & 0xff))
              / 255_000f;
    }
    return luma;
  }

  /** Returns three bytes for each pixel. */
  static byte[] rgb(int[] pixels) {
    byte[] samples = new byte[3 * pixels.length];
    for (int i = 0; i < pixels.length; i++) {
      samples[3 * i] = (byte) (pixels[i] >> 16);
      samples[3 * i + 1] = (byte) (pixels[i] >> 8);
      samples[3 * i + 2] = (byte) pixels[i];
    }
    return samples;
  }

  /** Returns the opaque pixel of a colour in JPEG's YCbCr. The factors are in 16 binary places. */
  static int ofYCbCr(int luma, int blue, int red) {
    int y = (luma << 16) + (1 << 15);
    return 0xff000000
        | level(y + 91_881 * (red - 128)) << 16
        | level(y - 22_554 * (blue - 128) - 46_802 * (red - 128)) << 8
        | level(y + 116_130 * (blue - 128));
  }

  private static int level(int scaled) {
    return Math.min(Math.max(scaled >> 16, 0), 0xff);
  }

  /** Returns the planes L, a and b of CIELAB under D65. */
  public static float[][] lab(int... pixels) {
    float[][] lab = new float[3][pixels.length];
    for (int i = 0; i < pixels.length; i++) {
      float red = LINEAR[pixels[i] >> 16 & 0xff];
      float green = LINEAR[pixels[i] >> 8 & 0xff];
      float blue = LINEAR[pixels[i] & 0xff];
      float x = cubeRoot(0.43395f * red + 0.37621f * green + 0.18984f * blue);
      float y = cubeRoot(0.21267f * red + 0.71516f * green + 0.07217f * blue);
      float z = cubeRoot(0.01776f * red + 0.10947f * green + 0.87277f * blue);
      lab[0][i] = 116 * y - 16;
      lab[1][i] = 500 * (x - y);
      lab[2][i] = 200 * (y - z);
    }
    return lab;
  }

  private static float cubeRoot(float value) {
    float place = value * STEPS;
    int step = (int) place;
    return CUBE_ROOT[step] + (place - step) * (CUBE_ROOT[step + 1] - CUBE_ROOT[step]);
  }
}
