package akin.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import akin.engine.file.Folders;
import akin.engine.power.History;
import akin.engine.power.PowerCuts;
import akin.engine.power.Scenario;
import akin.engine.store.LogPosition;
import akin.engine.store.SchemaPool;
import akin.engine.store.Upkeep;
import akin.index.raft.CopyLink;
import akin.internal.v1.CatalogCommand;
import akin.internal.v1.NodeState;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A node loses power at each step of writing its own files. Ratis's log is not among them. */
class NodePowerTest {
  @TempDir Path scratch;

  @Test
  void aShardThatInstallsACopyIsTheOldOneOrTheNew() throws Exception {
    History history = new History(0);
    Path peerFolder = scratch.resolve("peer");
    try (ShardReplica peer = shard(peerFolder)) {
      history.apply(peer.store(), 30);
      peer.store().flush();
      history.apply(peer.store(), 90);
      peer.store().flush();
      assertThat(PowerCuts.survive(scratch, 0, () -> new ShardCopy(history, peer, peerFolder)))
          .isEmpty();
    }
  }

  @Test
  void theCatalogKeepsItsCheckpointsAndCopies() throws Exception {
    assertThat(PowerCuts.survive(scratch, 0, CatalogLife::new))
        .as("a copy's files need a sync only if they are moved, as a shard's are")
        .singleElement(STRING)
        .startsWith("akin.index.raft.Copies.fetch");
  }

  @Test
  void aNodeKeepsItsIdAndTheFoldersOfItsGroups() throws Exception {
    assertThat(PowerCuts.survive(scratch, 0, NodeLife::new)).isEmpty();
  }

  /** Nothing is flushed or merged unless the test does it. */
  private static ShardReplica shard(Path group) throws IOException {
    Upkeep stopped = new Upkeep(0);
    stopped.close();
    return new ShardReplica(group.resolve("sm"), new SchemaPool(), stopped, () -> {});
  }

  private record ShardCopy(History history, ShardReplica peer, Path peerFolder)
      implements Scenario {
    @Override
    public void run(Path root, LongConsumer promise) throws Exception {
      try (ShardReplica replica = shard(root)) {
        history.apply(replica.store(), 20);
        replica.store().flush();
        promise.accept(replica.checkpoint().position().index());
        CopyLink.copy(peer, peerFolder, replica, root);
        promise.accept(peer.checkpoint().position().index());
      }
    }

    @Override
    public long recover(Path root) throws Exception {
      try (ShardReplica replica = shard(root)) {
        history.finishAndCheck(replica.store());
        assertThat(MoreFiles.listFiles(root.resolve("sm")))
            .hasSameElementsAs(replica.checkpoint().files());
        return replica.checkpoint().position().index();
      }
    }
  }

  /** Entry n of its log creates collection n. */
  private final class CatalogLife implements Scenario {
    @Override
    public void run(Path root, LongConsumer promise) throws Exception {
      CatalogReplica catalog = new CatalogReplica(root.resolve("sm"));
      for (int last : new int[] {1, 3}) {
        apply(catalog, last);
        promise.accept(catalog.checkpoint().position().index());
      }
      Path peerFolder = Files.createTempDirectory(scratch, "peer");
      CatalogReplica peer = new CatalogReplica(peerFolder.resolve("sm"));
      apply(peer, 6);
      CopyLink.copy(peer, peerFolder, catalog, root);
      promise.accept(catalog.checkpoint().position().index());
    }

    private static void apply(CatalogReplica catalog, int last) {
      for (long index = catalog.reached().index() + 1; index <= last; index++) {
        CatalogCommand.Builder command = CatalogCommand.newBuilder();
        command.getCreateBuilder().setId(index).getCollectionBuilder().setName("" + index);
        catalog.apply(
            command.build().toByteString().asReadOnlyByteBuffer(), new LogPosition(1, index));
      }
    }

    @Override
    public long recover(Path root) throws IOException {
      CatalogReplica catalog = new CatalogReplica(root.resolve("sm"));
      long index = catalog.checkpoint().position().index();
      apply(catalog, 8);
      assertThat(catalog.state().getCollectionsMap()).containsOnlyKeys(numbers(9));
      return index;
    }
  }

  /** It gains two groups, and then gives up the first. With another id, it has no version. */
  private static final class NodeLife implements Scenario {
    private static final List<List<String>> VERSIONS =
        List.of(List.of(), List.of("0"), List.of("0", "1"), List.of("1"));

    private String id = "";

    @Override
    public void run(Path root, LongConsumer promise) throws IOException {
      try (DataFolder folder = new DataFolder(root.resolve("new/data"))) {
        id = folder.state().getNodeId();
        promise.accept(0);
        for (String group : numbers(2)) {
          // As Ratis makes them.
          Path log = Files.createDirectories(folder.groups().resolve(group).resolve("current"));
          Files.createFile(log.resolve("raft-meta"));
          folder.update(state -> state.addGroupIds(group));
          promise.accept(folder.state().getGroupIdsCount());
        }
        folder.update(state -> state.clearGroupIds().addGroupIds("1"));
        promise.accept(3);
        Folders.discard(folder.groups(), "0");
      }
    }

    @Override
    public long recover(Path root) throws IOException {
      try (DataFolder folder = new DataFolder(root.resolve("new/data"))) {
        NodeState state = folder.state();
        int version = VERSIONS.indexOf(state.getGroupIdsList());
        assertThat(version).isNotNegative();
        List<Path> present = version == 0 ? List.of() : MoreFiles.listFiles(folder.groups());
        assertThat(present).allMatch(group -> numbers(2).contains("" + group.getFileName()));
        Set<Path> whole = new HashSet<>(version == 3 ? present : List.of());
        state.getGroupIdsList().forEach(group -> whole.add(folder.groups().resolve(group)));
        assertThat(whole).allMatch(group -> Files.exists(group.resolve("current/raft-meta")));
        return state.getNodeId().equals(id) ? version : -1;
      }
    }
  }

  private static List<String> numbers(int count) {
    return IntStream.range(0, count).mapToObj(Integer::toString).toList();
  }
}
