package akin.cli;

import static akin.cli.Api.feature;
import static akin.cli.Api.query;
import static akin.cli.Checks.assertFails;
import static akin.cli.Client.item;
import static io.grpc.Status.Code.ALREADY_EXISTS;
import static io.grpc.Status.Code.INVALID_ARGUMENT;
import static io.grpc.Status.Code.NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

import akin.common.Errors;
import akin.v1.CreateCollectionRequest;
import akin.v1.Item;
import akin.v1.ListItemsRequest;
import akin.v1.Query;
import akin.v1.Rejection;
import akin.v1.UpsertItemsRequest;
import akin.v1.UpsertItemsResponse;
import com.google.protobuf.ByteString;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Bad input gets a status and a message that say what to fix, and nothing is lost. */
class BadInputTest extends OneServer {
  static Stream<Object[]> badItems() {
    return Stream.of(
        new Object[] {item("bad", 0, 0), "all zeros"},
        new Object[] {item("bad", 1, Float.NaN), "NaN at position 1"},
        new Object[] {item("bad", Float.NEGATIVE_INFINITY, 1), "-Infinity at position 0"},
        new Object[] {item("bad", (float) 1e39, 1), "3.4e38"},
        new Object[] {item("bad", 1, 2, 3), "has 3 dimensions, but feature \"vector\" stores 2"},
        new Object[] {item("", 1, 2), "from 1 to 4096 bytes"},
        new Object[] {item("é".repeat(2049), 1, 2), "not 4098"},
        new Object[] {Item.newBuilder().setId("bad").build(), "neither a feature nor media"},
        new Object[] {
          item("bad", 1, 2).toBuilder().mergeFrom(item("bad", 3)).build(), "has 1 dimensions"
        },
        new Object[] {
          item("bad", 1, 2).toBuilder().setMedia(ByteString.copyFromUtf8("x")).build(),
          "no feature to compute"
        },
        new Object[] {
          item("bad", 1, 2).toBuilder()
              .setThumbnail(ByteString.copyFrom(new byte[1 << 20]))
              .build(),
          "the limit is 1 MiB"
        });
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("badItems")
  void aBadItemEndsTheStreamAndTheReplyTellsWhatWasStored(Item bad, String reason)
      throws Exception {
    api.create(name, feature(2, "cosine"));
    var call = api.client.items().upsertItems();

    call.write(request(item("a", 1, 0), item("b", 0, 1)).build());
    assertThat(call.read().getStoredCount()).isEqualTo(2);
    call.write(request(item("c", 1, 1), bad).build());

    assertFails(
        call::read,
        INVALID_ARGUMENT,
        Errors.quote(bad.getId()),
        "index 1",
        reason,
        "Nothing of this request was stored; the 2 items");
    assertThat(api.nearest(name, query(1, 0), 10))
        .containsExactly(Api.hit("a", 0), Api.hit("b", 1));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("badItems")
  void onRequestTheRestIsStored(Item bad, String reason) throws Exception {
    api.create(name, feature(2, "cosine"));
    var call = api.client.items().upsertItems();

    call.write(request(item("a", 1, 0), bad, item("b", 0, 1)).setSkipInvalid(true).build());
    call.halfClose();

    UpsertItemsResponse response = call.read();
    assertThat(response.getStoredCount()).isEqualTo(2);
    assertThat(response.getRejectionsList()).extracting(Rejection::getIndex).containsExactly(1);
    assertThat(response.getRejections(0).getReason()).contains(reason);
    assertThat(api.list(name, 10)).extracting(Item::getId).containsExactly("a", "b");
  }

  private UpsertItemsRequest.Builder request(Item... items) {
    return UpsertItemsRequest.newBuilder().setCollection(name).addAllItems(List.of(items));
  }

  @Test
  void badQueries() throws Exception {
    load(List.of(item("a", 1, 2)));
    assertFails(
        () -> api.nearest(name, query(1, 2, 3), 1),
        INVALID_ARGUMENT,
        "has 3 dimensions",
        "stores 2");
    assertFails(
        () -> api.batch(name, List.of(query(1, 2), query(1)), 1),
        INVALID_ARGUMENT,
        "query 1: ",
        "has 1 dimensions",
        "stores 2");
    assertFails(() -> api.nearest(name, query(1, Float.NaN), 1), INVALID_ARGUMENT, "NaN");
    assertFails(() -> api.nearest(name, query(1, 2), -1), INVALID_ARGUMENT, "k is -1");
    assertFails(() -> api.range(name, query(1, 2), Double.NaN), INVALID_ARGUMENT, "radius is NaN");
    assertFails(() -> api.range(name, query(1, 2), -1), INVALID_ARGUMENT, "radius is -1");
    assertFails(
        () -> api.nearest(name, Query.getDefaultInstance(), 1),
        INVALID_ARGUMENT,
        "needs an example");
    assertFails(
        () -> api.nearest(name, query(1, 2).toBuilder().setFeature("colour").build(), 1),
        INVALID_ARGUMENT,
        "no feature \"colour\"",
        "has vector");
    assertFails(
        () -> api.nearest(name, Query.newBuilder().setItemId("z").build(), 1),
        NOT_FOUND,
        "no item \"z\"");
    assertFails(
        () ->
            api.nearest(name, Query.newBuilder().setMedia(ByteString.copyFromUtf8("x")).build(), 1),
        INVALID_ARGUMENT,
        "not computed from media");
    assertFails(() -> api.nearest("語".repeat(50_000), query(1, 2), 1), NOT_FOUND, "no collection");
    assertFails(
        () ->
            api.client
                .items()
                .listItems(
                    ListItemsRequest.newBuilder().setCollection(name).setPageToken("?").build()),
        INVALID_ARGUMENT,
        "page_token");
  }

  @Test
  void badCollections() throws Exception {
    assertFails(
        () -> api.create("../up", feature(2, "l2")), INVALID_ARGUMENT, "no valid collection name");
    assertFails(() -> api.create(name), INVALID_ARGUMENT, "1 to 64 features");
    assertFails(() -> api.create(name, feature(0, "l2")), INVALID_ARGUMENT, "from 1 to 16384");
    assertFails(
        () -> api.create(name, feature(2, "L3".repeat(10_000))),
        INVALID_ARGUMENT,
        "use one of cosine, dot, dtw");
    assertFails(
        () -> api.create(name, feature(2, "l2").setName("a"), feature(2, "l2").setName("a")),
        INVALID_ARGUMENT,
        "two features");
    assertFails(
        () -> api.create(name, feature(2, "quadratic").addAllMatrix(List.of(1.0, 2.0, 2.0, 1.0))),
        INVALID_ARGUMENT,
        "not positive semi-definite");
    assertFails(
        () -> api.create(name, feature(5, "").setExtractor("hsv-histogram")),
        INVALID_ARGUMENT,
        "166 dimensions");
    assertFails(
        () ->
            api.client.ensure(
                CreateCollectionRequest.newBuilder().setName(name).setPreset("fotos").build()),
        INVALID_ARGUMENT,
        "use photos");
    api.create(name, feature(2, "l2"));
    assertFails(() -> api.create(name, feature(3, "l2")), ALREADY_EXISTS);
  }
}
