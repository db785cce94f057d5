package akin.extractor.region;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The eleven basic colour terms of Berlin and Kay, and beige. Each lists colours that go by its
 * name, from the pure one to the dull, dark and pale ones of photos.
 */
enum Family {
  BLACK("000000 181818 0c1018 18100c 0e160e"),
  GREY(
      "404040 606060 808080 a0a0a0 bcbcbc 706a62 98928a 646a72 9098a0 6c726a 3a3632 363a40 7c7276 505868 7c8694 b0b8c4"),
  WHITE("ffffff e0e0e0 e4eaf2 f4f0e4 f0e6ea e6eee6"),
  RED("ff0000 d02020 a01818 701014 c84040 e03818 c01840 902c30"),
  ORANGE("ffa500 ff7800 e06018 d88428 f09860"),
  YELLOW("ffff00 f8d010 d8b820 f0e880 d8cc58 b8a420"),
  GREEN(
      "00ff00 008000 40a840 78b040 a8cc58 587830 304820 1c3018 687850 90a878 b0dca8 389868 205840 70b898 787c28 44543c"),
  BLUE(
      "0000ff 000080 2048b8 3078d8 70a8e8 a8ccf0 305888 6888b0 98b0d0 182850 40b8d8 00ffff a0dce4 20708c 384c68 6070c0"),
  PURPLE("800080 8828d0 502870 9868b8 c0a0dc 582848 785880"),
  PINK("ffc0cb ff69b4 e83090 ff00ff e08898 c878a0 e8b0d8 e84070 b82878"),
  BROWN("8b4513 603818 40281c a06838 806040 604c38 985040 683830 987858 886420 54482c"),
  BEIGE("e8d8b0 d2b48c c0b098 b09c74 e4c0a4 c0987c d8d0b8");

  private final String colors;

  Family(String colors) {
    this.colors = colors;
  }

  static Optional<Family> named(String word) {
    return Enums.getIfPresent(Family.class, Ascii.toUpperCase(word).replace("GRAY", "GREY"))
        .toJavaUtil();
  }

  /** Returns each as 0xRRGGBB, the pure one first. */
  IntStream colors() {
    return Splitter.on(' ').splitToStream(colors).mapToInt(HexFormat::fromHexDigits);
  }
}
