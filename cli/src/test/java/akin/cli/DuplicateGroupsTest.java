package akin.cli;

import static akin.cli.Copies.jpeg;
import static akin.cli.Run.assertRefused;
import static akin.cli.Run.ok;
import static org.assertj.core.api.Assertions.assertThat;

import akin.common.Limits;
import akin.v1.AttributeValue;
import akin.v1.FeatureSchema;
import akin.v1.FindDuplicatesRequest;
import akin.v1.FindDuplicatesResponse;
import akin.v1.Item;
import akin.v1.Tier;
import com.google.gson.JsonParser;
import com.google.protobuf.ByteString;
import io.grpc.Status;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How groups of duplicates nest, and how they are sent and shown. */
class DuplicateGroupsTest extends CommandLineServer {
  private void addPhotos() throws Exception {
    BufferedImage photo = Originals.photo(1);
    ByteString half = jpeg(Copies.scaled(photo, 0.5), 80);
    Files.write(folder.resolve("a.jpg"), half.toByteArray());
    Files.write(folder.resolve("b.jpg"), half.toByteArray());
    Files.write(folder.resolve("c.jpg"), jpeg(photo, 90).toByteArray());
    Files.write(folder.resolve("d.jpg"), jpeg(photo.getSubimage(9, 6, 366, 244), 90).toByteArray());
    Files.write(folder.resolve("e.jpg"), jpeg(Originals.photo(2), 90).toByteArray());
    assertThat(akin("add", folder).status()).isZero();
  }

  private String duplicates(Object... words) throws Exception {
    return ok(akin("duplicates", words)).replace(folder.toRealPath() + "/", "").replace('"', '\'');
  }

  private List<FindDuplicatesResponse> find(int tier) throws Exception {
    List<FindDuplicatesResponse> runs = new ArrayList<>();
    FindDuplicatesRequest request =
        FindDuplicatesRequest.newBuilder().setCollection(name).setTierValue(tier).build();
    Client.drain(api.client.copies().findDuplicates(request), runs::add);
    return runs;
  }

  @Test
  void looserTiersHoldStricterOnesAfterTheLargestPicture() throws Exception {
    addPhotos();
    String bytes = "{'tier':'same_bytes','ids':['a.jpg','b.jpg']}";
    String picture = "{'tier':'same_picture','ids':['c.jpg','a.jpg','b.jpg']}";
    String similar = "{'tier':'similar','ids':['c.jpg','a.jpg','b.jpg','d.jpg']}";
    assertThat(duplicates("--json").lines()).containsExactly(bytes, picture, similar);
    assertThat(duplicates("--json", "--tier", "same-picture").lines())
        .containsExactly(bytes, picture);
    assertThat(duplicates("--json", "--tier", "same_bytes").lines()).containsExactly(bytes);
    assertThat(duplicates("--json", "--where", "name in ['b.jpg', 'd.jpg', 'e.jpg']").lines())
        .containsExactly("{'tier':'similar','ids':['d.jpg','b.jpg']}");

    assertThat(duplicates())
        .containsPattern(
            "same picture, 3 files\n +[\\d.]+ kB +384 x 256  c.jpg\n.* 192 x 128  a.jpg")
        .contains("3 groups: 1 same bytes, 1 same picture, 1 similar.", "Extra copies: 2 files");
    assertThat(duplicates("--where", "name == 'a.jpg'")).isEqualTo("No duplicates.\n");
    assertThat(api.list(name, 10)).hasSize(5);
  }

  @Test
  void moreCopiesThanOneRoundOfCandidatesAreOneGroup() throws Exception {
    api.create(
        name,
        FeatureSchema.newBuilder().setExtractor("fingerprint"),
        FeatureSchema.newBuilder().setExtractor("miniature"));
    ByteString small = jpeg(Copies.scaled(Originals.photo(3), 0.125), 80);
    // What follows a JPEG's end changes only its hash.
    api.upsert(
        name,
        IntStream.range(0, 300)
            .mapToObj(
                i ->
                    Item.newBuilder()
                        .setId("" + i)
                        .setMedia(small.concat(ByteString.copyFromUtf8("" + Math.max(i, 29))))
                        .build())
            .toList());
    assertThat(find(Tier.TIER_SIMILAR_VALUE))
        .extracting(run -> run.getTier() + " " + run.getIdsCount())
        .containsExactly("TIER_SAME_BYTES 30", "TIER_SAME_PICTURE 300");
  }

  @Test
  void aLargeGroupComesInRunsAndIsPrintedWhole() throws Exception {
    AttributeValue hash = AttributeValue.newBuilder().setText("one").build();
    List<String> ids = IntStream.range(1000, 2500).mapToObj(i -> i + "x".repeat(2000)).toList();
    List<Item> items = new ArrayList<>(line(3));
    ids.forEach(
        id -> items.add(Client.item(id, 0).toBuilder().putAttributes("sha256", hash).build()));
    load(items);

    List<FindDuplicatesResponse> runs = find(Tier.TIER_UNSPECIFIED_VALUE);
    assertThat(runs)
        .extracting(FindDuplicatesResponse::getContinued)
        .containsExactly(false, true, true);
    assertThat(runs)
        .allMatch(run -> run.getSerializedSize() < Limits.CHUNK_BYTES + Limits.ID_BYTES);
    assertThat(runs).flatExtracting(FindDuplicatesResponse::getIdsList).isEqualTo(ids);
    assertThat(
            JsonParser.parseString(ok(akin("duplicates", "--json")))
                .getAsJsonObject()
                .getAsJsonArray("ids"))
        .hasSameSizeAs(ids);
    assertRefused(akin("duplicates", "--tier", "similar"), "only the tier same_bytes");
    Checks.assertFails(() -> find(9), Status.Code.INVALID_ARGUMENT, "tier 9");
  }

  @Test
  void badRequestsSayWhatToFix() throws Exception {
    assertRefused(akin("duplicates"), name);
    load(line(3));
    assertRefused(akin("duplicates"), "holds no media");
    assertRefused(akin("duplicates", "--tier", "alike"), "use same_bytes, same_picture or similar");
  }
}
