package akin.cli;

import static akin.cli.Checks.assertFails;
import static akin.cli.Checks.eventually;
import static akin.cli.Run.assertRefused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import akin.common.Wire;
import akin.engine.search.Id;
import akin.engine.store.SchemaPool;
import akin.engine.store.Store;
import akin.engine.store.StoredItem;
import akin.engine.value.Value;
import akin.internal.v1.CatalogServiceGrpc;
import akin.internal.v1.FindCollectionRequest;
import akin.router.cluster.Cluster;
import akin.v1.Item;
import com.google.common.primitives.Floats;
import io.grpc.Status;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Replicas that go wrong while they serve. */
@Timeout(120)
class CheckTest {
  private static final String NAME = "points";

  @TempDir Path folder;
  private final SplittableRandom random = new SplittableRandom(6);
  private Deployment deployment;
  private Deployment.Router router;
  private List<Item> items;

  private void form(int replicas) throws Exception {
    deployment = new Deployment(folder, replicas, 1);
    router = deployment.router;
    items =
        IntStream.range(1000, 4000)
            .mapToObj(i -> Client.item("" + i, Floats.toArray(random.doubles(8).boxed().toList())))
            .toList();
    router.api().create(NAME, Api.feature(8, "l2"));
    router.api().upsert(NAME, items);
    for (int node = 0; node < replicas; node++) {
      int each = node;
      eventually(() -> assertThat(deployment.files(each, ".segment")).hasSize(1));
    }
    for (int turn = 0; turn < replicas; turn++) {
      router.api().awaitSettled(NAME);
    }
  }

  @AfterEach
  void stop() {
    deployment.close();
  }

  private Path flip(int node, String ending) throws Exception {
    eventually(() -> assertThat(deployment.files(node, ending)).isNotEmpty());
    Path file = deployment.files(node, ending).getFirst();
    Deployment.flipByte(file);
    return file;
  }

  private void assertFinds(Run check, String... words) {
    assertThat(check.status()).as(check.out()).isOne();
    assertThat(check.out()).contains(words);
  }

  @Test
  void flippedBytesAreNamedAndHealedAndNeverBackedUp() throws Exception {
    form(3);
    List<Item> stored = router.api().list(NAME, 1000);
    assertThat(router.akin("check", "--samples", 5))
        .contains("catalog: read 3 replicas", "shard 0: read 3 replicas, compared 15 answers");
    assertRefused(router.run("check", "--samples", 101), "from 0 to 100");
    assertRefused(router.run("check", "absent"), "no collection");

    // A catalog that was still to be saved would overwrite its damage.
    Thread.sleep(1000);
    Path segment = flip(1, ".segment");
    Path catalog = flip(2, "catalog");
    assertFinds(
        router.run("check"),
        "shard 0 on " + deployment.nodes.get(1) + ": " + segment + " is damaged",
        catalog + " is damaged",
        "Found 2 problems.");
    deployment.awaitHealthy();
    router.akin("check");

    flip(0, ".segment");
    flip(2, ".segment");
    router.akin("backup", folder.resolve("saved"));
    router.akin("restore", folder.resolve("saved"), NAME + "=copy");
    assertThat(router.api().list("copy", 1000)).isEqualTo(stored);
  }

  @Test
  void withoutAPeerTheDamagedCollectionFailsAndOthersPass() throws Exception {
    form(1);
    router.api().create("sound", Api.feature(1, "l2"));
    Path manifest = flip(0, "manifest");
    assertFinds(router.run("check"), manifest + " is damaged", "written anew");
    router.akin("check");

    Path segment = flip(0, ".segment");
    router.akin("check", "sound");
    assertRefused(router.run("backup", folder.resolve("saved")), segment + " is damaged");
    assertThat(folder.resolve("saved")).doesNotExist();
    assertFinds(router.run("check", NAME), segment + " is damaged", "Found 1 problem.");
    assertFails(() -> router.api().get(NAME, "1000"), Status.Code.DATA_LOSS);
  }

  @Test
  void anIndexThatMisleadsIsFoundThoughItsChecksumIsRight() throws Exception {
    form(1);
    Path segment = deployment.files(0, ".segment").getFirst();
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(segment)).order(ByteOrder.LITTLE_ENDIAN);
    String original = new String(bytes.array(), ISO_8859_1);
    List<byte[]> vectors =
        items.stream()
            .map(item -> Value.of(Wire.floats(item.getFeatures(0).getVector())).bytes())
            .toList();
    for (int i = 0; i < vectors.size(); i++) {
      bytes.put(
          original.indexOf(new String(vectors.get(i), ISO_8859_1)), vectors.reversed().get(i));
    }
    CRC32C crc = new CRC32C();
    crc.update(bytes.array(), 0, bytes.limit() - 4);
    bytes.putInt(bytes.limit() - 4, (int) crc.getValue());
    Files.write(segment, bytes.array(), StandardOpenOption.WRITE);

    assertFinds(router.run("check"), "collection points", "brute force disagree", "1 problem");
  }

  @Test
  void aReplicaThatIsDownOrHoldsOtherItemsIsNamed() throws Exception {
    form(3);
    Cluster cluster = router.cluster();
    FindCollectionRequest find = FindCollectionRequest.newBuilder().setName(NAME).build();
    long collection =
        cluster
            .read(
                cluster.catalog(),
                node -> CatalogServiceGrpc.newBlockingV2Stub(node).findCollection(find))
            .getEntry()
            .getId();
    deployment.stop(2);
    assertFinds(
        router.run("check", NAME), deployment.nodes.get(2) + ": not checked", "read 2 replicas");

    Path files = deployment.files(2, "manifest").getFirst().getParent();
    try (Store store = Store.open(files, new SchemaPool())) {
      StoredItem.Part part = new StoredItem.Part(0, Value.of(new float[8]));
      store.upsert(collection, List.of(new StoredItem(Id.of("stray"), part)));
      store.flush();
    }
    deployment.start(2);
    deployment.awaitHealthy();
    // An election's log entry may come between the replicas' reads.
    eventually(
        () -> assertFinds(router.run("check"), "the replicas differ", "3001 items", "3000 items"));
  }
}
