package akin.cli;

import static akin.cli.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import akin.common.AttributeValues;
import akin.common.Wire;
import akin.internal.v1.InspectionServiceGrpc;
import akin.router.cluster.Cluster;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import akin.v1.Item;
import akin.v1.Query;
import com.google.common.collect.Lists;
import com.google.common.net.HostAndPort;
import com.google.common.primitives.Floats;
import com.google.protobuf.ByteString;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.netty.NettyChannelBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Backups of three shards on three replicas, restored into five shards. */
@Timeout(120)
class BackupTest {
  @TempDir static Path data;
  private static Deployment source;
  private static Deployment target;

  @TempDir Path folder;
  private final SplittableRandom random = new SplittableRandom(6);
  private final Api from = source.router.api();
  private final Api to = target.router.api();

  @BeforeAll
  static void start() throws Exception {
    source = new Deployment(data.resolve("source"), 3, 3);
    target = new Deployment(data.resolve("target"), 1, 5);
  }

  @AfterAll
  static void stop() {
    source.close();
    target.close();
  }

  private float[] floats(int count) {
    float[] values = Floats.toArray(random.doubles(count).boxed().toList());
    values[0] = random.nextBoolean() ? -0f : Float.MIN_VALUE;
    return values;
  }

  private ByteString bytes(int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return ByteString.copyFrom(bytes);
  }

  private Item mixedItem(int number) {
    Item.Builder item = Item.newBuilder().setId("é" + number).setThumbnail(bytes(number % 40));
    for (int part = 0; part <= number % 3; part++) {
      item.addFeaturesBuilder()
          .setName("l2")
          .setVector(Wire.vector(floats(8)))
          .getLocatorBuilder()
          .setSeconds(part);
    }
    item.addFeaturesBuilder().setName("cosine").setVector(Wire.vector(floats(4)));
    item.addFeaturesBuilder().setName("hamming").setBits(bytes(2));
    item.addFeaturesBuilder().setName("dtw").setVector(Wire.vector(floats(3 + number % 5)));
    item.addFeaturesBuilder().setName("edit").setText("ü" + random.nextInt(1000));
    if (number % 2 == 0) {
      item.addFeaturesBuilder()
          .setName("geometry")
          .setGeometry(
              "LINESTRING (%s 0.1, 2 %s)".formatted(random.nextDouble(), random.nextDouble()));
    }
    return item.putAttributes("big", AttributeValues.toMessage(Long.MAX_VALUE - number))
        .putAttributes("share", AttributeValues.toMessage(random.nextDouble()))
        .putAttributes("tags", AttributeValues.toMessage(List.of("t" + number % 4)))
        .build();
  }

  @Test
  void aRestoreIntoMoreShardsLeavesEveryItemAndAnswerIdentical() throws Exception {
    Map<String, Integer> dimensions =
        Map.of("l2", 8, "cosine", 4, "hamming", 16, "dtw", 0, "edit", 0, "geometry", 0);
    List<String> features = dimensions.keySet().stream().sorted().toList();
    from.create(
        "mixed",
        features.stream()
            .map(distance -> Api.feature(dimensions.get(distance), distance).setName(distance))
            .toArray(FeatureSchema.Builder[]::new));
    from.create("empty", Api.feature(2, "l1"));
    from.upsert("mixed", IntStream.range(0, 300).mapToObj(this::mixedItem).toList());
    from.upsert("mixed", IntStream.range(250, 400).mapToObj(this::mixedItem).toList());
    from.delete("mixed", List.of("é1", "é260"));
    source.router.akin("alias", "live", "mixed");

    assertThat(source.router.akin("backup", folder, "live", "empty", "mixed"))
        .startsWith("Saved 398 items of 2 collections");
    assertThat(target.router.akin("restore", folder))
        .startsWith("Restored 398 items of 2 collections");

    for (String name : List.of("live", "empty")) {
      assertThat(to.client.describe(name).getCollection())
          .isEqualTo(from.client.describe(name).getCollection());
      assertThat(to.list(name, 1000)).isEqualTo(from.list(name, 1000));
    }
    for (FeatureValue example : mixedItem(0).getFeaturesList()) {
      for (String filter : List.of("", "share < 0.5 && 't2' in tags")) {
        Query.Builder query = Query.newBuilder().setFilter(filter);
        query.getValuesBuilder().addFeatures(example);
        assertThat(to.nearest("live", query.build(), 500))
            .isNotEmpty()
            .isEqualTo(from.nearest("live", query.build(), 500));
      }
    }
    assertThat(target.router.akin("check", "live", "empty")).endsWith("Nothing is wrong.\n");
  }

  @Test
  void aBackupUnderWritesHoldsAllThatWasAcknowledgedBeforeIt() throws Exception {
    from.create("busy", Api.feature(1, "l2"));
    AtomicInteger acknowledged = new AtomicInteger();
    AtomicBoolean saved = new AtomicBoolean();
    int before;
    try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
      Future<?> writer =
          thread.submit(
              () -> {
                for (int i = 0; !saved.get(); acknowledged.set(++i)) {
                  Item.Builder item = Client.item("" + i, i).toBuilder();
                  item.putAttributes("a" + i % 100, AttributeValues.toMessage(true));
                  from.upsert("busy", List.of(item.build()));
                }
                return null;
              });
      try {
        eventually(() -> assertThat(acknowledged.get() > 20 || writer.isDone()).isTrue());
        before = acknowledged.get();
        source.router.akin("backup", folder, "busy");
      } finally {
        saved.set(true);
      }
      writer.get();
    }
    target.router.akin("restore", folder);

    List<Item> restored = to.list("busy", 1000);
    assertThat(restored).isSubsetOf(from.list("busy", 1000));
    assertThat(Lists.transform(restored, Item::getId))
        .containsAll(IntStream.range(0, before).mapToObj(i -> "" + i).toList());
    for (Item item : restored) {
      assertThat(to.client.describe("busy").getCollection().getSchema().getAttributesList())
          .anyMatch(attribute -> item.containsAttributes(attribute.getName()));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aShardIsOfOneMomentEvenIfItsReplicaIsLostMidway(boolean lost) throws Exception {
    String name = "moment-" + lost;
    Cluster cluster = source.router.cluster();
    List<Item> old =
        IntStream.range(100, 1000)
            .mapToObj(i -> "" + i)
            .filter(id -> cluster.shardOf(id).equals(cluster.shards().getFirst()))
            .limit(8)
            .map(id -> Client.item(id, 1).toBuilder().setThumbnail(bytes(600_000)).build())
            .toList();
    List<Item> changed = Lists.transform(old, item -> Client.item(item.getId(), 2));
    from.create(name, Api.feature(1, "l2"));
    from.upsert(name, old);
    List<Item> before = from.list(name, 100);

    List<ManagedChannel> channels = new CopyOnWriteArrayList<>();
    AtomicInteger messages = new AtomicInteger();
    Deployment.Router router =
        source.addRouter(
            node -> {
              ManagedChannel channel =
                  watched(
                      node,
                      serving -> {
                        if (messages.incrementAndGet() == 2) {
                          Assertions.assertDoesNotThrow(() -> from.upsert(name, changed));
                          if (lost) {
                            serving.shutdownNow();
                          }
                        }
                      });
              channels.add(channel);
              return channel;
            });
    router.akin("backup", folder, name);
    channels.forEach(ManagedChannel::shutdownNow);
    target.router.akin("restore", folder);

    List<Item> after = from.list(name, 100);
    assertThat(after).hasSameSizeAs(old).allMatch(item -> item.getThumbnail().isEmpty());
    assertThat(to.list(name, 100).equals(lost ? after : before)).isTrue();
  }

  /** Connects with a small window, and runs a hook at each message of a dump. */
  private static ManagedChannel watched(HostAndPort node, Consumer<ManagedChannel> hook) {
    AtomicReference<ManagedChannel> channel = new AtomicReference<>();
    ClientInterceptor watcher =
        new ClientInterceptor() {
          @Override
          public <Q, R> ClientCall<Q, R> interceptCall(
              MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
            return new ForwardingClientCall.SimpleForwardingClientCall<>(
                next.newCall(method, options)) {
              @Override
              public void request(int count) {
                if (method.equals(InspectionServiceGrpc.getDumpMethod())) {
                  hook.accept(channel.get());
                }
                super.request(count);
              }
            };
          }
        };
    channel.set(
        NettyChannelBuilder.forAddress(node.getHost(), node.getPort())
            .usePlaintext()
            .flowControlWindow(1 << 16)
            .intercept(watcher)
            .build());
    return channel.get();
  }
}
