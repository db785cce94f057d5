package akin.cli;

import static akin.cli.Checks.assertFails;
import static akin.cli.Checks.eventually;
import static akin.cli.Run.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.cli.backup.BackupReader;
import akin.v1.BackupPiece;
import akin.v1.Collection;
import akin.v1.RestoreRequest;
import akin.v1.RestoreResponse;
import akin.v1.SavedCollection;
import com.google.common.io.MoreFiles;
import io.grpc.Status;
import io.grpc.stub.BlockingClientCall;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Backup files, and restores that must be refused or undone. */
class RestoreTest extends OneServer {
  @TempDir Path folder;

  private Run run(Object... words) {
    return Run.of(
        Stream.concat(Arrays.stream(words), Stream.of("--server", addresses.grpc())).toArray());
  }

  private String akin(Object... words) {
    return Run.ok(run(words));
  }

  /** Saves the test's collection. */
  private Path backup() throws Exception {
    load(line(20));
    Path file = folder.resolve("saved");
    akin("backup", file, name);
    return file;
  }

  /** Returns the pieces of a backup whose collection is then dropped. */
  private List<BackupPiece> pieces() throws Exception {
    List<BackupPiece> pieces = new ArrayList<>();
    try (BackupReader reader = new BackupReader(backup())) {
      for (BackupPiece piece; (piece = reader.next()) != null; ) {
        pieces.add(piece);
      }
    }
    api.drop(name);
    return pieces;
  }

  private BlockingClientCall<RestoreRequest, RestoreResponse> send(List<BackupPiece> pieces)
      throws Exception {
    var call = api.client.backups().restore();
    for (BackupPiece piece : pieces) {
      call.write(RestoreRequest.newBuilder().setPiece(piece).build());
    }
    return call;
  }

  private void restore(List<BackupPiece> pieces) throws Exception {
    var call = send(pieces);
    call.halfClose();
    Client.drain(call, _ -> {});
  }

  private void assertAbsent() {
    assertFails(() -> api.client.describe(name), Status.Code.NOT_FOUND);
  }

  @Test
  void everyCutAndEveryFlippedByteIsRefusedByName() throws Exception {
    Path file = backup();
    api.drop(name);
    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at++) {
      byte[] flipped = whole.clone();
      flipped[at] ^= (byte) (1 << (at % 8));
      for (byte[] bad : List.of(flipped, Arrays.copyOf(whole, at))) {
        Files.write(file, bad);
        assertThatThrownBy(() -> BackupReader.verify(file)).hasMessageStartingWith(file + " ");
      }
    }
    assertRefused(run("restore", file), file + " is cut short");
    Files.write(file, Arrays.copyOf(whole, whole.length + 1));
    assertRefused(run("restore", file), file + " is damaged");
    assertAbsent();
    Files.write(file, whole);
    assertThat(Run.ok(Run.of("restore", file, "--verify")))
        .contains(name + "  20 items", "is whole");
  }

  @Test
  void anOlderBackupIsReplacedOnlyOnRequestAndByAWholeOne() throws Exception {
    Path file = backup();
    byte[] old = Files.readAllBytes(file);
    api.delete(name, List.of("3"));
    assertRefused(run("backup", file, name), "already exists", "--overwrite");
    assertRefused(run("backup", file, "absent", "--overwrite"), "no collection \"absent\"");
    assertThat(file).hasBinaryContent(old);
    assertThat(MoreFiles.listFiles(folder)).containsExactly(file);
    assertThat(akin("backup", file, name, "--overwrite")).contains("19 items");
  }

  @Test
  void aFolderKeepsEachBackupAndRestoresTheNewest() throws Exception {
    load(line(20));
    assertRefused(run("restore", folder), "holds no");
    akin("backup", folder + "/new/");
    api.delete(name, List.of("3"));
    akin("backup", folder + "/new");
    assertThat(MoreFiles.listFiles(folder.resolve("new"))).hasSize(2);
    assertThat(akin("restore", folder + "/new", name + "=" + name + "2"))
        .contains("19 items of 1 collection");
  }

  @Test
  void aRestoreTakesNoNameThatIsInUse() throws Exception {
    load(line(20));
    String alias = name + "-alias";
    String other = "0" + name;
    api.create(other, Api.feature(1, "l2"));
    akin("alias", alias, name);
    akin("backup", folder, name, other);
    api.drop(other);
    api.delete(name, List.of("3"));

    assertRefused(run("restore", folder), name + "\" already exists");
    assertRefused(run("restore", folder, name + "=" + alias), "already exists");
    assertRefused(run("restore", folder, name + "=x", other + "=x"), "two collections");
    assertRefused(run("restore", folder, name + "=a/b"), "no valid collection name");
    assertRefused(run("restore", folder, "absent"), "has no collection \"absent\"", name);
    assertFails(() -> api.client.describe(other), Status.Code.NOT_FOUND);

    assertThat(akin("restore", folder, name + "=" + other)).contains(alias + " is taken");
    assertThat(api.list(other, 100)).hasSize(20);
    assertThat(api.list(alias, 100)).hasSize(19);
  }

  @Test
  void anUnfinishedRestoreCannotBeUsedAndIsUndoneWhenItsClientLeaves() throws Exception {
    List<BackupPiece> pieces = pieces();
    var call = send(pieces.subList(0, pieces.size() - 1));
    eventually(() -> assertThat(akin("list")).containsPattern(name + " +partly restored"));
    assertFails(
        () -> api.nearest(name, Api.query(0), 1), Status.Code.FAILED_PRECONDITION, "not whole");
    assertFails(() -> api.upsert(name, line(1)), Status.Code.FAILED_PRECONDITION);
    assertRefused(run("alias", "early", name), "not whole");
    assertRefused(run("backup", folder, name), "not whole");
    akin("backup", folder);
    assertThat(akin("restore", folder, "--verify")).doesNotContain(name);

    call.cancel("gone", null);
    eventually(this::assertAbsent);
    restore(pieces);
    assertThat(api.list(name, 100)).hasSize(20);
  }

  @Test
  void anUnfinishedRestoreCanBeDroppedAndThenNeverEnds() throws Exception {
    List<BackupPiece> pieces = pieces();
    var call = send(pieces.subList(0, 2));
    eventually(() -> api.drop(name));
    for (BackupPiece piece : pieces.subList(2, pieces.size())) {
      call.write(RestoreRequest.newBuilder().setPiece(piece).build());
    }
    assertFails(call::read, Status.Code.NOT_FOUND, "dropped");
    assertAbsent();
  }

  @Test
  void piecesThatMakeNoWholeBackupLeaveNothing() throws Exception {
    List<BackupPiece> pieces = pieces();
    BackupPiece collection = pieces.getFirst();
    BackupPiece items = pieces.get(1);
    BackupPiece.Builder wider = collection.toBuilder();
    wider
        .getCollectionBuilder()
        .getCollectionBuilder()
        .getSchemaBuilder()
        .getFeaturesBuilder(0)
        .setDimension(2);
    BackupPiece twice = BackupPiece.newBuilder().setTotal(2L * items.getItems().getCount()).build();
    Map<String, List<BackupPiece>> cases =
        Map.of(
            "ends before its total", List.of(collection, items),
            "followed by that total", List.of(collection, items, pieces.getLast()),
            " ids", List.of(collection, items, items, twice),
            "without their collection", List.of(items),
            "has 1 dimensions", List.of(wider.build(), items));
    cases.forEach(
        (words, bad) -> {
          assertFails(() -> restore(bad), Status.Code.INVALID_ARGUMENT, words);
          assertAbsent();
        });
  }

  @Test
  void aPresetKeepsTheExtractorVersionsThatItWasSavedWith() throws Exception {
    akin("create", name, "--preset", "photos");
    Collection.Builder saved =
        api.client.describe(name).getCollection().toBuilder().setName(name + "2");
    saved.getSchemaBuilder().getFeaturesBuilder(0).setExtractorVersion(77);
    restore(
        List.of(
            BackupPiece.newBuilder()
                .setCollection(SavedCollection.newBuilder().setCollection(saved))
                .build(),
            BackupPiece.newBuilder().setTotal(0).build()));
    akin("backup", folder, name + "2");
    akin("restore", folder, name + "2=" + name + "3");
    assertThat(api.client.describe(name + "3").getCollection())
        .isEqualTo(saved.setName(name + "3").build());
  }
}
