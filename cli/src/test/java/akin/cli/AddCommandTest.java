package akin.cli;

import static akin.cli.Run.assertRefused;
import static akin.cli.Run.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import akin.v1.GetItemRequest;
import akin.v1.Item;
import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import io.grpc.StatusException;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code akin add} against a real server. */
class AddCommandTest extends CommandLineServer {
  private Path root;

  @BeforeEach
  void makeRoot() throws IOException {
    root = Files.createDirectory(folder.toRealPath().resolve("my \"pictures\" \\ 100%"));
  }

  /** Writes noise, which the seed decides. Equal sides give files of equal size. */
  private static Path picture(Path file, int seed, int side) throws IOException {
    BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, side, side, new Random(seed).ints((long) side * side).toArray(), 0, side);
    Files.createDirectories(file.getParent());
    try (OutputStream out = Files.newOutputStream(file)) {
      ImageIO.write(image, "bmp", out);
    }
    return file;
  }

  private Path picture(String file, int seed) throws IOException {
    return picture(root.resolve(file), seed, 24);
  }

  private List<String> ids() throws Exception {
    return api.list(name, 100).stream().map(Item::getId).toList();
  }

  private Item item(Path file) throws StatusException {
    return api.client
        .items()
        .getItem(GetItemRequest.newBuilder().setCollection(name).setId(file.toString()).build())
        .getItem();
  }

  @Test
  void findsEachPictureOnceAndNamesWhatItSkips() throws IOException {
    SamplePictures.draw(root);
    Files.createSymbolicLink(root.resolve("loop"), folder);
    Files.createSymbolicLink(root.resolve("broken"), folder.resolve("nowhere"));
    Files.writeString(root.resolve("notes.txt"), "no picture");
    Files.createFile(root.resolve("empty.jpg"));
    Files.writeString(root.resolve(".hidden"), "left out");

    Run added = akin("add", root, root.resolve("loop"), root);

    assertRefused(added, "notes.txt: it is a document", "empty.jpg: ", "broken cannot be read");
    assertThat(added.out())
        .contains("preset photos", "75 files; 72 added, 3 skipped.", "1 hidden name");
    assertThat(hits(answers(root.resolve("night-01.png"), "-k", 5).getFirst()))
        .hasSize(5)
        .allMatch(hit -> hit.get("id").getAsString().startsWith(root + "/night-"));
  }

  @Test
  void storesAThumbnailAndAttributesThatFiltersCanUse() throws Exception {
    Path old = picture("2019/a.bmp", 1);
    Path big = picture(root.resolve("b"), 2, 2500);
    Files.setLastModifiedTime(old, FileTime.from(Instant.parse("2019-05-06T07:08:09Z")));
    ok(akin("add", root));

    assertThat(Files.size(big))
        .as("more than the extractor keeps on its heap")
        .isGreaterThan(16 << 20);
    assertThat(ImageIO.read(item(big).getThumbnail().newInput()).getWidth()).isEqualTo(256);
    assertThat(item(big).getAttributesMap().keySet())
        .containsExactlyInAnyOrder(
            "name", "folder", "volume", "size", "modified", "sha256", "format", "width", "height");
    assertThat(item(big).getAttributesOrThrow("sha256").getText())
        .isEqualTo(MoreFiles.asByteSource(big).hash(Hashing.sha256()).toString());
    for (String filter :
        List.of(
            "modified < '2020'",
            "folder.endsWith('/2019')",
            "name == 'a.bmp'",
            "size == " + Files.size(old),
            "width == 24 && format == 'bmp'")) {
      assertThat(ok(akin("list", "--where", filter)).lines())
          .as(filter)
          .containsExactly(old.toString());
    }
  }

  @Test
  void aSecondRunReadsOnlyWhatWasTouched() throws Exception {
    Path same = picture("same", 1);
    Path touched = picture("touched", 2);
    Path edited = picture("edited", 3);
    Path spoilt = picture("spoilt", 4);
    ok(akin("add", root));
    ok(akin("update", edited, "--set", "stars=5"));
    Item before = item(edited);
    FileTime time = Files.getLastModifiedTime(same);
    // Reading this file would now fail.
    Files.setLastModifiedTime(Files.write(same, new byte[(int) Files.size(same)]), time);
    Files.setLastModifiedTime(touched, FileTime.fromMillis(0));
    Files.setLastModifiedTime(picture("edited", 5), FileTime.fromMillis(0));
    Files.write(spoilt, new byte[10]);
    Path fresh = picture("fresh", 6);

    Run again = akin("add", root);

    assertRefused(again, "spoilt: ", "its earlier item was removed");
    assertThat(again.out()).contains("5 files; 1 added, 1 updated, 2 unchanged, 1 skipped.");
    assertThat(ids()).containsExactly("" + edited, "" + fresh, "" + same, "" + touched);
    assertThat(item(touched).getAttributesOrThrow("modified").getText()).startsWith("1970");
    assertThat(item(edited).getFeaturesList()).isNotEqualTo(before.getFeaturesList());
    assertThat(item(edited).getAttributesMap())
        .containsEntry("stars", before.getAttributesOrThrow("stars"))
        .doesNotContainEntry("sha256", before.getAttributesOrThrow("sha256"));
  }

  @Test
  void aMovedFileKeepsItsItemAndARemovedOneLosesIt() throws Exception {
    Path moved = picture("a/one", 1);
    Path removed = picture("a/two", 2);
    Path neighbour = picture(Path.of(root + " too", "three"), 3, 24);
    ok(akin("add", root, neighbour.getParent()));
    ok(akin("update", moved, "--set", "stars=5"));
    Item before = item(moved);
    Path target = Files.move(moved, Files.createDirectory(root.resolve("b")).resolve("uno"));
    Files.delete(removed);
    Files.delete(neighbour);
    Path other = picture("b/of the same size", 4);

    assertThat(ok(akin("add", root))).contains("2 files; 1 added, 1 moved. Removed 1 item whose");

    assertThat(ids()).containsExactlyInAnyOrder("" + target, "" + other, "" + neighbour);
    assertThat(item(target).getFeaturesList()).isEqualTo(before.getFeaturesList());
    assertThat(item(target).getAttributesMap())
        .containsEntry("stars", before.getAttributesOrThrow("stars"));
    assertThat(item(target).getAttributesOrThrow("name").getText()).isEqualTo("uno");
  }

  @Test
  void filesThatAreNamedOrLinkedFromElsewhereAreNotReadAgain() throws Exception {
    Path named = picture(root.resolveSibling("named"), 1, 24);
    Files.createSymbolicLink(
        root.resolve("link"), picture(root.resolveSibling("far/linked"), 2, 24));
    Path hidden = picture(".hidden/kept", 3);
    ok(akin("add", root, named, hidden));
    assertThat(ok(akin("add", root, named)))
        .contains("2 files; 0 added, 2 unchanged.")
        .doesNotContain("Removed");
    assertThat(ids()).hasSize(3);
  }

  @Test
  void aLinkedFolderHasItsMovesAndRemovalsNoticed() throws Exception {
    Path moved = picture(root.resolveSibling("far/one"), 1, 24);
    Path removed = picture(root.resolveSibling("far/two"), 2, 24);
    Path link = Files.createSymbolicLink(root.resolve("link"), moved.getParent());
    ok(akin("add", root));
    Path target = Files.move(moved, moved.resolveSibling("uno"));
    Files.delete(removed);
    assertThat(ok(akin("add", root))).contains("1 moved. Removed 1 item");
    Files.move(link.toRealPath(), root.resolveSibling("away"));
    assertRefused(akin("add", root), "link cannot be read");
    assertThat(ids()).containsExactly("" + target);
  }

  @Test
  void aFileThatWasCopiedFromAnotherDiskNoLongerNeedsThatOne() throws Exception {
    picture("stays", 1);
    Path file = picture("a", 2);
    ok(akin("add", root));
    ok(akin("update", file, "--set", "volume=" + folder.resolve("old-disk")));
    assertThat(ok(akin("add", root))).contains("2 unchanged");
    Files.delete(file);
    assertThat(ok(akin("add", root))).contains("Removed 1 item");
  }

  @Test
  void aFolderThatIsMissingOrEmptyRemovesNothing() throws Exception {
    Path file = picture("a", 1);
    ok(akin("add", root));
    Files.move(root, folder.resolve("away"));
    assertRefused(akin("add", root), "does not exist");
    Files.createDirectory(root);
    assertRefused(akin("add", root), "as if it were not mounted");
    assertThat(ids()).containsExactly("" + file);
  }

  @Test
  void aDiskWithinTheFolderThatIsUnmountedRemovesNothing() throws Exception {
    picture("stays", 1);
    Path disk = Files.createDirectory(root.resolve("disk"));
    assumeTrue(
        new ProcessBuilder("mount", "-t", "tmpfs", "tmpfs", "" + disk).start().waitFor() == 0,
        "this user cannot mount a tmpfs");
    try {
      picture("disk/2020/a", 2);
      ok(akin("add", root));
    } finally {
      assertThat(new ProcessBuilder("umount", "" + disk).start().waitFor()).isZero();
    }
    assertRefused(akin("add", root), "disk is not mounted");
    assertThat(ids()).hasSize(2);
  }

  @Test
  void oddNamesHaveDistinctIdsAndAreFoundAgain() throws Exception {
    List<String> names =
        List.of("%FF", "%FE", "%25FF", "%FF%FF/inner", "%3Cscript%3E'%22", "line%0Abreak");
    for (String odd : names) {
      picture(Path.of(URI.create(root.toUri() + odd)), odd.hashCode(), 24);
    }
    ok(akin("add", root));
    assertThat(ids()).hasSameSizeAs(names);
    Files.delete(Path.of(URI.create(root.toUri() + "%FF%FF/inner")));
    assertThat(ok(akin("add", root))).contains("5 files; 0 added, 5 unchanged. Removed 1 item");
  }

  @Test
  void anExistingCollectionMustHaveWhatIsAskedFor() throws IOException {
    picture("a", 1);
    ok(akin("add", root));
    assertRefused(akin("add", root, "--preset", "shapes"), "made without --preset shapes");
    assertRefused(akin("add", root, "--keypoints"), "made without --keypoints");
    ok(akin("add", root, "--preset", "photos"));
  }

  @ParameterizedTest
  @CsvSource({
    "a.jpg a.txt b.png b.txt c.txt, photos", "cover.jpg 1.mp3 2.flac, audio", "a.mp4, video",
    "a.pdf, documents", "a.pdf b.txt c.txt d.pdf e.png, documents", "unknown, photos"
  })
  void thePresetSuitsMostFiles(String files, String preset) throws IOException {
    assertThat(
            PresetOptions.guess(
                Splitter.on(' ').splitToStream(files).map(Path::of).collect(Collectors.toSet())))
        .isEqualTo(preset);
  }
}
