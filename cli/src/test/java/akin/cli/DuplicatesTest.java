package akin.cli;

import static akin.cli.Copies.brightened;
import static akin.cli.Copies.converted;
import static akin.cli.Copies.gif;
import static akin.cli.Copies.jpeg;
import static akin.cli.Copies.png;
import static akin.cli.Copies.scaled;
import static akin.cli.Copies.turned;
import static akin.cli.Copies.video;
import static akin.cli.Originals.paint;
import static akin.cli.Originals.photo;
import static akin.cli.Run.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import akin.v1.FeatureSchema;
import akin.v1.Item;
import com.google.common.collect.Lists;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.google.protobuf.ByteString;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What counts as a copy, from the file to the command's output. */
class DuplicatesTest extends CommandLineServer {
  private final List<Item> items = new ArrayList<>();

  private void put(String id, ByteString media) {
    items.add(Item.newBuilder().setId(id).setMedia(media).build());
  }

  /** Stores what was put, and returns each group as its tier and its sorted ids. */
  private List<String> groups() throws Exception {
    api.create(
        name,
        FeatureSchema.newBuilder().setExtractor("fingerprint"),
        FeatureSchema.newBuilder().setExtractor("miniature"));
    List<Item> stored = List.copyOf(items);
    items.clear();
    api.upsert(name, stored);
    return ok(akin("duplicates", "--json"))
        .lines()
        .map(line -> JsonParser.parseString(line).getAsJsonObject())
        .map(
            group ->
                group.getAsJsonArray("ids").asList().stream()
                    .map(JsonElement::getAsString)
                    .sorted()
                    .collect(Collectors.joining(" ", group.get("tier").getAsString() + ": ", "")))
        .toList();
  }

  @Test
  void copiesOfAPhotoAreTheSamePicture() throws Exception {
    BufferedImage photo = photo(1);
    put("deep", png(Copies.sixteenBit(photo)));
    put("half", jpeg(scaled(photo, 0.5), 75));
    put("mirrored", jpeg(turned(photo, 2), 75));
    put("palette", gif(List.of(photo)));
    put("plain", png(photo));
    put("rough", jpeg(photo, 40));
    put("turned", jpeg(turned(photo, 6), 75));
    put("other", jpeg(photo(2), 75));
    assertThat(groups())
        .containsExactly("same_picture: deep half mirrored palette plain rough turned");
  }

  @Test
  void allOrientationsAreTheSamePicture() throws Exception {
    BufferedImage photo = photo(3);
    for (int orientation = 1; orientation <= 8; orientation++) {
      ByteString jpeg = jpeg(turned(photo, orientation), 85);
      put("tagged" + orientation, Copies.withOrientation(jpeg, orientation));
      put("untagged" + orientation, jpeg);
    }
    String all = items.stream().map(Item::getId).sorted().collect(Collectors.joining(" "));
    assertThat(groups()).containsExactly("same_picture: " + all);
  }

  @Test
  void editsAreOnlySimilar() throws Exception {
    BufferedImage photo = photo(4);
    BufferedImage marked = photo(4);
    Originals.write(marked, new Random(0), 280, 230, 10);
    put("a", png(photo));
    put("brightened", jpeg(brightened(photo, 20), 90));
    put("cropped", jpeg(photo.getSubimage(20, 5, 355, 240), 90));
    put("grey", jpeg(converted(photo, BufferedImage.TYPE_BYTE_GRAY), 90));
    put("marked", jpeg(marked, 90));
    put("other", jpeg(photo(5), 90));
    assertThat(groups()).containsExactly("similar: a brightened cropped grey marked");
  }

  @Test
  void solidColoursAreNoCopiesOfEachOther() throws Exception {
    put("black", png(paint(200, 100, (_, _) -> 0)));
    put("blue", png(paint(200, 100, (_, _) -> 0x0000ff)));
    put("grey as bright as blue", png(paint(200, 100, (_, _) -> 0x1d1d1d)));
    put("white", png(paint(200, 100, (_, _) -> -1)));
    put("white dot", png(paint(1, 1, (_, _) -> -1)));
    put("white line", png(paint(1, 512, (_, _) -> -1)));
    put("whitened", jpeg(paint(100, 50, (_, _) -> -1), 75));
    assertThat(groups()).containsExactly("same_picture: white whitened");
  }

  @Test
  void pagesAndChatsMatchOnlyTheirOwnCopies() throws Exception {
    for (int seed = 0; seed < 3; seed++) {
      put("chat" + seed, png(Originals.chat(seed)));
      put("dense" + seed, png(Originals.page(seed, 42, 60)));
      put("sparse" + seed, png(Originals.page(seed, 2, 20)));
    }
    put("chat0-rough", jpeg(Originals.chat(0), 40));
    put("dense1-half", jpeg(scaled(Originals.page(1, 42, 60), 0.5), 75));
    put("sparse2-rough", jpeg(Originals.page(2, 2, 20), 40));
    assertThat(groups())
        .containsExactlyInAnyOrder(
            "same_picture: chat0 chat0-rough",
            "same_picture: dense1 dense1-half",
            "same_picture: sparse2 sparse2-rough");
  }

  @Test
  void aPageWithOneMoreWordIsNotTheSamePicture() throws Exception {
    BufferedImage page = Originals.page(7, 42, 60);
    put("before", png(page));
    Originals.write(page, new Random(1), 300, 220, 4);
    put("after", png(page));
    assertThat(groups()).containsExactly("similar: after before");
  }

  @Test
  void onlyWhatShowsThroughAlphaCounts() throws Exception {
    Originals.Pixels disc = (x, y) -> Math.hypot(x - 50, y - 60) < 35 ? 0xff000000 : 0;
    Originals.Pixels bars = (x, y) -> x / 20 % 2 == 0 && y > 30 ? 0xff000000 : 0;
    put("disc", logo(disc));
    put("bars", logo(bars));
    put("grey disc", logo((x, y) -> disc.argb(x, y) | 0xa0a0a0));
    put("grey bars", logo((x, y) -> bars.argb(x, y) | 0xa0a0a0));
    put("twin", logo((x, y) -> disc.argb(x, y) == 0 ? x * y * 997 & 0xffffff : disc.argb(x, y)));
    assertThat(groups()).containsExactly("same_picture: disc twin");
  }

  private static ByteString logo(Originals.Pixels pixels) throws Exception {
    return png(paint(128, 128, BufferedImage.TYPE_INT_ARGB, pixels));
  }

  @Test
  void animationsAreComparedToTheirEnds() throws Exception {
    List<BufferedImage> scenes =
        IntStream.range(0, 4).mapToObj(i -> scaled(photo(i), 0.5)).toList();
    put("still", gif(scenes.subList(0, 1)));
    put("one", gif(scenes.subList(0, 3)));
    put("one-small", gif(Lists.transform(scenes.subList(0, 3), scene -> scaled(scene, 0.75))));
    put("two", gif(List.of(scenes.get(0), scenes.get(1), scenes.get(3))));
    put("reordered", gif(List.of(scenes.get(0), scenes.get(2), scenes.get(1))));
    assertThat(groups()).containsExactly("same_picture: one one-small");
  }

  @Test
  void videosThatOpenOnBlackDiffer() throws Exception {
    put("one", video(pan(1)));
    put("one-small", video(Lists.transform(pan(1), frame -> scaled(frame, 0.5))));
    put("two", video(pan(2)));
    assertThat(groups()).containsExactly("same_picture: one one-small");
  }

  private static List<BufferedImage> pan(long seed) {
    BufferedImage photo = photo(seed);
    return IntStream.range(0, 16)
        .mapToObj(i -> i < 8 ? paint(240, 160, (_, _) -> 0) : photo.getSubimage(4 * i, i, 240, 160))
        .toList();
  }

  @Test
  void whatPassesThroughAStillSceneCounts() throws Exception {
    BufferedImage scene = scaled(photo(8), 0.25);
    List<BufferedImage> frames = new ArrayList<>(Collections.nCopies(200, scene));
    put("empty", video(frames));
    frames.set(75, paint(96, 64, (x, y) -> x / 16 == 2 && y > 30 ? -1 : scene.getRGB(x, y)));
    put("visited", video(frames));
    assertThat(groups()).containsExactly("similar: empty visited");
  }

  @Test
  void smallChangesDoNotAddUp() throws Exception {
    BufferedImage photo = photo(6);
    for (int step = 0; step < 6; step++) {
      put("step" + step, png(brightened(photo, 3 * step)));
    }
    assertThat(groups())
        .containsExactly(
            "same_picture: step0 step1",
            "same_picture: step2 step3",
            "same_picture: step4 step5",
            "similar: step0 step1 step2 step3 step4 step5");
  }

  @Test
  void realFilesInOtherFormatsAreTheSamePicture() throws Exception {
    Path formats = Path.of(System.getProperty("akin.data"), "formats");
    assumeTrue(Files.isDirectory(formats), "akin.data has no folder formats");
    for (String file :
        List.of(
            "avif/fox.jpg",
            "avif/fox.profile0.8bpc.yuv420.avif",
            "jpeg/video-001.cmyk.jpeg",
            "jpeg/video-001.cmyk.png",
            "tiff/flower-palette-08.tif",
            "tiff/flower-rgb-contig-08.tif",
            "tiff/flower-rgb-contig-16.tif")) {
      put(file.substring(5), ByteString.copyFrom(Files.readAllBytes(formats.resolve(file))));
    }
    assertThat(groups())
        .containsExactlyInAnyOrder(
            "same_picture: fox.jpg fox.profile0.8bpc.yuv420.avif",
            "same_picture: video-001.cmyk.jpeg video-001.cmyk.png",
            "same_picture: flower-palette-08.tif flower-rgb-contig-08.tif flower-rgb-contig-16.tif");
  }
}
