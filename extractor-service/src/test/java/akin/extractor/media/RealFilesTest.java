package akin.extractor.media;

import static akin.extractor.media.Samples.difference;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.primitives.Floats;
import com.google.protobuf.ByteString;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealFilesTest {
  private static final Path FORMATS = Path.of(System.getProperty("akin.data"), "formats");

  @BeforeEach
  void needSamples() {
    assumeTrue(Files.isDirectory(FORMATS), "the format samples are not in " + FORMATS);
  }

  private static Picture picture(Path file) throws IOException {
    return Media.pictureOf(ByteString.copyFrom(Files.readAllBytes(FORMATS.resolve(file))));
  }

  private static List<Path> files(String glob) throws IOException {
    PathMatcher matcher = FORMATS.getFileSystem().getPathMatcher("glob:" + glob);
    try (Stream<Path> all = Files.walk(FORMATS)) {
      List<Path> files = all.map(FORMATS::relativize).filter(matcher::matches).toList();
      assertThat(files).isNotEmpty();
      return files;
    }
  }

  @Test
  void allDecode() throws IOException {
    for (Path file : files("*/*.*")) {
      assertThat(picture(file).pixels()).as("%s", file).isNotEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "jpeg/video-001{,.progressive}.jpeg | jpeg/video-001.png | 3",
        "jpeg/video-001.q50.*.jpeg | jpeg/video-001.png | 7",
        "jpeg/video-001.cmyk.jpeg | jpeg/video-001.cmyk.png | 3",
        "jpeg/video-001.rgb.jpeg | jpeg/video-001.rgb.png | 5",
        "jpeg/video-005.gray.jpeg | jpeg/video-005.gray.png | 3",
        // This reference was made without the JPEG's profile.
        "jpeg/ycck.jpg | jpeg/ycck.png | 14",
        "gif/video-001.interlaced.gif | jpeg/video-001.png | 4",
        "exif-orientation/*.jpg | exif-orientation/Landscape_1.jpg | 2",
        "avif/fox*.avif | avif/fox.jpg | 2",
        "webp/1_webp_a.webp | webp/1_webp_ll.webp | 2",
        "tiff/flower-{rgb,palette}* | tiff/flower-rgb-contig-08.tif | 4",
        "tiff/flower-minisblack-16.tif | tiff/flower-minisblack-08.tif | 1",
        "bmp/rgb*.bmp | bmp/rgb24.bmp | 3",
        "bmp/pal8{os2,topdown,v5}.bmp | bmp/pal8.bmp | 0",
        "pngsuite/basi6a16.png | pngsuite/basn6a16.png | 0",
        "pngsuite/tb{bn0g04,wn0g16}.png | pngsuite/tbwn0g16.png | 4"
      })
  void eachShowsWhatItsReferenceDoes(String glob, Path reference, double tolerance)
      throws IOException {
    for (Path file : files(glob)) {
      assertThat(difference(picture(file), picture(reference)))
          .as("%s", file)
          .isLessThanOrEqualTo(tolerance);
    }
  }

  /** Its writer added black without taking it from the other inks, so it shows that much darker. */
  @Test
  void theCmykFlowerHasItsBlack() throws IOException {
    Picture rgb = picture(Path.of("tiff/flower-rgb-contig-08.tif"));
    int[] darkened = new int[rgb.pixels().length];
    for (int i = 0; i < darkened.length; i++) {
      float[] colour = new Color(rgb.pixels()[i]).getRGBColorComponents(null);
      float left = Floats.max(colour);
      darkened[i] = new Color(left * colour[0], left * colour[1], left * colour[2]).getRGB();
    }
    Picture cmyk = picture(Path.of("tiff/flower-separated-contig-08.tif"));
    assertThat(difference(cmyk, new Picture(rgb.width(), rgb.height(), darkened))).isLessThan(2);
  }
}
