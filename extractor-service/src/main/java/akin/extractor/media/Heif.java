package akin.extractor.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** What ffprobe does not tell of a HEIC or AVIF file, found among the properties at its start. */
record Heif(boolean hasAlpha, Profile profile) {
  static final Heif NONE = new Heif(false, Profile.SRGB);

  private static final int HEAD_BYTES = 1 << 20;
  private static final String PROFILE_BOX = "colrprof";

  static Heif of(Content content) throws IOException {
    byte[] bytes;
    try (InputStream in = content.open()) {
      bytes = in.readNBytes(HEAD_BYTES);
    }
    String head = new String(bytes, ISO_8859_1);
    boolean alpha = head.contains("auxiliary:alpha\0") || head.contains("hevc:2015:auxid:1\0");
    int start = head.indexOf(PROFILE_BOX) + PROFILE_BOX.length();
    if (start < PROFILE_BOX.length() || start + Integer.BYTES > bytes.length) {
      return new Heif(alpha, Profile.SRGB);
    }
    // A profile starts with its own length.
    int length = Math.clamp(ByteBuffer.wrap(bytes).getInt(start), 0, bytes.length - start);
    return new Heif(alpha, Profile.of(Arrays.copyOfRange(bytes, start, start + length)));
  }

  /**
   * Returns the filters that give a picture its alpha. Cropping may leave their sizes one apart.
   */
  static String masked(String picture, String mask) {
    return "%sformat=rgba,split[colour][size];%s[size]scale=rw:rh[mask];[colour][mask]alphamerge,"
        .formatted(picture, mask);
  }
}
