package akin.extractor.media;

import static akin.extractor.media.Samples.bytes;
import static akin.extractor.media.Samples.difference;
import static akin.extractor.media.Samples.encode;
import static akin.extractor.media.Samples.ffmpeg;
import static akin.extractor.media.Samples.read;
import static akin.extractor.media.Samples.scene;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** HEIC and AVIF share their container. The tiles here are AV1, which FFmpeg can also encode. */
class HeifTest {
  private static final int TILE = 64;
  private static final String AV1 = "-c:v libaom-av1 -cpu-used 8 -crf 8 -pix_fmt yuv444p";

  private static ByteString box(String type, Object... parts) {
    ByteString body = bytes(parts);
    return bytes(8 + body.size(), type, body);
  }

  /**
   * Returns 2 by 2 tiles, cropped to 120 by 80, with a profile, and turned a quarter to the left.
   */
  private static ByteString grid(BufferedImage tiled) throws IOException {
    List<ByteString> items = new ArrayList<>(List.of(bytes("\0\0\1\1", (short) 120, (short) 80)));
    for (int i = 0; i < 4; i++) {
      ByteString tile = encode(tiled.getSubimage(i % 2 * TILE, i / 2 * TILE, TILE, TILE), "png");
      items.add(ffmpeg(tile, "-i pipe: " + AV1 + " -f obu"));
    }
    return bytes(head(items, head(items, 0).size() + 8), box("mdat", items.toArray()));
  }

  private static ByteString head(List<ByteString> items, int start) {
    ByteString infos = bytes(0, (short) 5);
    ByteString places = bytes(0, (short) 0x4400, (short) 5);
    ByteString properties = bytes(0, 5);
    for (short id = 1; id <= 5; id++) {
      int size = items.get(id - 1).size();
      infos = bytes(infos, box("infe", 2 << 24, id, "\0\0", id == 1 ? "grid\0" : "av01\0"));
      places = bytes(places, id, "\0\0\0\1", start, size);
      properties = bytes(properties, id, id == 1 ? "\3\3\4\5" : "\2\1\2");
      start += size;
    }
    ByteString kinds =
        box(
            "ipco",
            box("av1C", 0x81200000),
            box("ispe", 0, TILE, TILE),
            box("ispe", 0, 120, 80),
            box("colr", "prof", Samples.exchangingProfile()),
            box("irot", "\1"));
    return bytes(
        box("ftyp", "avif", 0, "avifmif1"),
        box(
            "meta",
            0,
            box("hdlr", 0, 0, "pict", new byte[13]),
            box("pitm", 0, (short) 1),
            box("iloc", places),
            box("iinf", infos),
            box("iref", 0, box("dimg", "\0\1\0\4\0\2\0\3\0\4\0\5")),
            box("iprp", kinds, box("ipma", properties))));
  }

  @Test
  void tilesAreJoinedCroppedTurnedAndConverted() throws IOException {
    BufferedImage tiled = scene(2 * TILE, 2 * TILE);
    int[] turned = new int[80 * 120];
    Arrays.setAll(turned, i -> tiled.getRGB(119 - i / 80, i % 80));
    ByteString grid = grid(tiled);
    assertThat(difference(Media.pictureOf(grid), Samples.exchanged(new Picture(80, 120, turned))))
        .isLessThan(3);
    assertThat(read(grid, Media::attributes).get("width").getInteger()).isEqualTo(80);
    assertThat(read(grid, Media::frames)).hasSize(1);
    assertThatThrownBy(() -> Media.pictureOf(grid.substring(0, grid.size() - 100)))
        .hasMessageContaining("damaged");
  }

  @Test
  void alphaIsASecondPicture() throws IOException {
    BufferedImage logo = new BufferedImage(TILE, TILE, BufferedImage.TYPE_INT_ARGB);
    logo.createGraphics().fillOval(8, 8, 40, 30);
    ByteString png = encode(logo, "png");
    ByteString avif =
        ffmpeg(
            png,
            "-i pipe: -filter_complex split[c][a];[a]alphaextract,setparams=colorspace=bt709[m] -map [c] -map [m] "
                + AV1
                + " -pix_fmt:1 gray -f avif");
    assertThat(difference(Media.pictureOf(avif), Media.pictureOf(png))).isLessThan(2);
    assertThat(Media.pictureOf(avif).pixels()[0] >>> 24).isLessThan(3);
  }
}
