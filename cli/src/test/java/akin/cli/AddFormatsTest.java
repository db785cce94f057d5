package akin.cli;

import static akin.cli.Run.assertRefused;
import static akin.cli.Run.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bytedeco.javacpp.Loader;
import org.junit.jupiter.api.Test;

/** What {@code akin add} makes of files of several formats. */
class AddFormatsTest extends CommandLineServer {
  /** Runs FFmpeg. The last word is the name of the file to make. */
  private Path ffmpeg(String... words) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of(Loader.load(org.bytedeco.ffmpeg.ffmpeg.class), "-v", "error"));
    command.addAll(List.of(words));
    Process ffmpeg =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String log = ffmpeg.inputReader().readAllAsString();
    assertThat(ffmpeg.waitFor()).as(log).isZero();
    return folder.resolve(command.getLast());
  }

  /** Adds a gigabyte of zeros, which take no room on the disk. */
  private static void lengthen(Path file) throws IOException {
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
      open.setLength(1 << 30);
    }
  }

  @Test
  void aLongFileThatNoFeatureReadsIsRefusedFromItsStart() throws Exception {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("zip")))) {
      zip.putNextEntry(new ZipEntry("photo.jpg"));
      Copies.jpeg(Originals.photo(1), 75).writeTo(zip);
    }
    lengthen(folder.resolve("zip"));
    lengthen(folder.resolve("zeros"));
    lengthen(file("pdf", "%PDF-1.4\n"));
    lengthen(ffmpeg("-f", "lavfi", "-i", "sine=d=1", "tone.wav"));
    assertRefused(
        akin("add", folder, "--preset", "photos"),
        "zip: it is an archive",
        "zeros: it is damaged, or not a picture",
        "pdf: it is a document, which none of the collection's features reads",
        "tone.wav: it is a sound, which none");
    name += "-documents";
    Path clip = ffmpeg("-f", "lavfi", "-i", "testsrc=d=1:s=64x64", "clip.mp4");
    lengthen(clip);
    assertRefused(akin("add", clip, "--preset", "documents"), "a sound or a video, which none");
  }

  @Test
  void aLongVideoWhoseTracksAreListedAtItsEndIsAdded() throws Exception {
    Path clip = ffmpeg("-f", "lavfi", "-i", "testsrc=d=2:s=320x240", "-c:v", "rawvideo", "a.mov");
    assertThat(Files.size(clip)).isGreaterThan(10 << 20);
    assertThat(ok(akin("add", clip, "--preset", "video"))).contains("1 added");
  }

  /** FFmpeg reads HEIC but does not write it, so the others are made from that. */
  @Test
  void onePhotoInFourFormatsUnderWrongNamesIsOneGroup() throws Exception {
    Path heic = Path.of(System.getProperty("akin.data"), "formats/heic/example.heic");
    assumeTrue(Files.exists(heic), "akin.data has no HEIC file");
    Files.copy(heic, folder.resolve("heic.jpg"));
    String source = heic.toAbsolutePath().toString();
    ffmpeg("-i", source, "-vf", "scale=640:-2", "-c:v", "mjpeg", "-f", "mjpeg", "jpeg.png");
    ffmpeg("-i", source, "-vf", "scale=320:-2", "-cpu-used", "8", "-f", "avif", "avif");
    ffmpeg("-i", source, "-vf", "scale=640:-2", "-f", "webp", "webp.txt");
    Files.write(folder.resolve("other.jpg"), Copies.jpeg(Originals.photo(1), 75).toByteArray());
    assertThat(ok(akin("add", folder))).contains("5 added");
    List<String> names = List.of("heic.jpg", "jpeg.png", "avif", "webp.txt");
    assertThat(ok(akin("duplicates", "--json")).lines())
        .singleElement()
        .asString()
        .contains("same_picture")
        .contains(names)
        .doesNotContain("other");
    for (String format : List.of("heic", "jpeg", "avif", "webp")) {
      assertThat(ok(akin("list", "--where", "format == '" + format + "'"))).contains("/" + format);
    }
  }
}
