package akin.cli;

import static akin.cli.Checks.assertFails;
import static akin.cli.Checks.eventually;
import static io.grpc.Status.Code.DEADLINE_EXCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.cli.serve.ServeCommand;
import akin.common.Lifecycle;
import akin.common.Neighbors;
import akin.common.ServiceHost;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.SearchRequest;
import akin.v1.SearchResponse;
import akin.v1.UploadItemRequest;
import akin.v1.UploadItemResponse;
import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.grpc.ManagedChannel;
import io.grpc.StatusException;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.BlockingClientCall;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Clients that stop reading or sending, on a server that waits a second for them. */
@Timeout(300)
class StallTest {
  private static final int ITEMS = 3000;

  /** Makes an answer longer than all that the network holds. */
  private static final String PADDING = "x".repeat(2000);

  @TempDir static Path data;
  private static final Lifecycle LIFECYCLE = new Lifecycle();
  private static ServiceHost.Addresses addresses;
  private static Api api;

  @BeforeAll
  static void start() throws Exception {
    ServiceHost host = LIFECYCLE.add(new ServiceHost());
    host.stallAfter(Duration.ofSeconds(1));
    addresses = host.listen(ServeCommand.assemble(host, data, 2), Checks.ANY_PORTS);
    api = LIFECYCLE.add(new Api(addresses.grpc()));
    api.create("line", Api.feature(1, "l2"));
    api.upsert(
        "line", IntStream.range(0, ITEMS).mapToObj(i -> Client.item(i + PADDING, i)).toList());
  }

  @AfterAll
  static void stop() {
    LIFECYCLE.close();
  }

  private static double snapshots() throws Exception {
    return Checks.metric(addresses.http(), "akin_index_open_streams");
  }

  @Test
  void aReaderThatStallsLosesItsSnapshotAndThenItsPlace() throws Exception {
    ManagedChannel narrow =
        NettyChannelBuilder.forTarget(addresses.grpc().toString())
            .usePlaintext()
            .flowControlWindow(1 << 16)
            .build();
    LIFECYCLE.add(narrow::shutdownNow);
    BlockingClientCall<?, SearchResponse> call =
        new Client(narrow)
            .searches()
            .search(
                SearchRequest.newBuilder()
                    .setCollection("line")
                    .setQuery(Api.query(0))
                    .setK(ITEMS)
                    .build());
    assertThat(call.read().getHitsList()).isNotEmpty();

    eventually(() -> Checks.assertNothingHeld(addresses.http()));
    eventually(() -> assertThat(snapshots()).isZero());
    assertThatThrownBy(() -> Client.drain(call, _ -> {})).isInstanceOf(StatusException.class);
  }

  @Test
  void anUploaderThatStallsIsToldSo() throws Exception {
    api.create("pictures", Api.feature(0, "").setExtractor("hsv-histogram"));
    BlockingClientCall<UploadItemRequest, UploadItemResponse> call =
        api.client.items().uploadItem();
    call.write(
        UploadItemRequest.newBuilder()
            .setCollection("pictures")
            .setItem(Item.newBuilder().setId("half"))
            .setMedia(ByteString.copyFrom(new byte[1 << 20]))
            .build());

    assertFails(call::read, DEADLINE_EXCEEDED, "neither sent nor read");
    eventually(() -> Checks.assertNothingHeld(addresses.http()));
  }

  @Test
  void anIdleStreamOfNeighborsFreesItsSnapshotAndGoesOnAfterItsLastHit() throws Exception {
    api.create("short", Api.feature(1, "l2"));
    api.upsert("short", OneServer.line(10));
    Api.Neighbors stream = api.new Neighbors("short", Api.query(0));
    assertThat(Lists.transform(stream.next(2), Hit::getId)).containsExactly("0", "1");
    // The router has now fetched more hits than it has sent.
    assertThat(Lists.transform(stream.next(1), Hit::getId)).containsExactly("2");

    eventually(() -> assertThat(snapshots()).isZero());
    api.delete("short", List.of("5"));

    assertThat(Lists.transform(stream.rest(4), Hit::getId))
        .containsExactly("3", "4", "6", "7", "8", "9");
  }
}
