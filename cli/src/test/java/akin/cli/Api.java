package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import akin.common.Wire;
import akin.v1.BatchSearchRequest;
import akin.v1.CreateCollectionRequest;
import akin.v1.DeleteCollectionRequest;
import akin.v1.DeleteItemsRequest;
import akin.v1.FeatureSchema;
import akin.v1.GetItemRequest;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.ListItemsRequest;
import akin.v1.ListItemsResponse;
import akin.v1.NextNeighborsRequest;
import akin.v1.NextNeighborsResponse;
import akin.v1.Query;
import akin.v1.SearchRequest;
import com.google.common.net.HostAndPort;
import io.grpc.ManagedChannel;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Short calls through a gRPC client with default settings. */
final class Api implements AutoCloseable {
  final ManagedChannel channel;
  final Client client;

  Api(HostAndPort address) {
    channel =
        io.grpc.ManagedChannelBuilder.forAddress(address.getHost(), address.getPort())
            .usePlaintext()
            .build();
    client = new Client(channel);
  }

  void create(String name, FeatureSchema.Builder... features) throws StatusException {
    CreateCollectionRequest.Builder request = CreateCollectionRequest.newBuilder().setName(name);
    Arrays.stream(features).forEach(request.getSchemaBuilder()::addFeatures);
    client.collections().createCollection(request.build());
  }

  static FeatureSchema.Builder feature(int dimension, String distance) {
    return FeatureSchema.newBuilder().setDimension(dimension).setDistance(distance);
  }

  /** Stores items that must all be valid. */
  void upsert(String collection, List<Item> items) throws StatusException, InterruptedException {
    client.upsert(
        collection,
        items.iterator(),
        (_, response) -> assertThat(response.getRejectionsList()).isEmpty());
  }

  void delete(String collection, List<String> ids) throws StatusException {
    client
        .items()
        .deleteItems(
            DeleteItemsRequest.newBuilder().setCollection(collection).addAllIds(ids).build());
  }

  void drop(String collection) throws StatusException {
    client
        .collections()
        .deleteCollection(DeleteCollectionRequest.newBuilder().setName(collection).build());
  }

  Item get(String collection, String id) throws StatusException {
    return client
        .items()
        .getItem(GetItemRequest.newBuilder().setCollection(collection).setId(id).build())
        .getItem();
  }

  List<Item> list(String collection, int pageSize) throws StatusException {
    return list(collection, pageSize, "");
  }

  List<Item> list(String collection, int pageSize, String filter) throws StatusException {
    List<Item> items = new ArrayList<>();
    ListItemsRequest.Builder request =
        ListItemsRequest.newBuilder()
            .setCollection(collection)
            .setPageSize(pageSize)
            .setFilter(filter);
    do {
      ListItemsResponse page = client.items().listItems(request.build());
      items.addAll(page.getItemsList());
      request.setPageToken(page.getNextPageToken());
    } while (!request.getPageToken().isEmpty());
    return items;
  }

  static Query query(float... vector) {
    return Query.newBuilder().setVector(Wire.vector(vector)).build();
  }

  static Hit hit(String id, double distance) {
    return Hit.newBuilder().setId(id).setDistance(distance).build();
  }

  List<Hit> nearest(String collection, Query query, long k)
      throws StatusException, InterruptedException {
    return search(SearchRequest.newBuilder().setCollection(collection).setQuery(query).setK(k));
  }

  List<Hit> range(String collection, Query query, double radius)
      throws StatusException, InterruptedException {
    return search(
        SearchRequest.newBuilder().setCollection(collection).setQuery(query).setRadius(radius));
  }

  List<Hit> search(SearchRequest.Builder request) throws StatusException, InterruptedException {
    List<Hit> hits = new ArrayList<>();
    Client.drain(client.searches().search(request.build()), run -> hits.addAll(run.getHitsList()));
    return hits;
  }

  List<List<Hit>> batch(String collection, List<Query> queries, long k)
      throws StatusException, InterruptedException {
    List<List<Hit>> answers = new ArrayList<>();
    List<Hit> open = new ArrayList<>();
    Client.drain(
        client
            .searches()
            .batchSearch(
                BatchSearchRequest.newBuilder()
                    .setCollection(collection)
                    .addAllQueries(queries)
                    .setK(k)
                    .build()),
        run -> {
          assertThat(run.getQueryIndex()).isEqualTo(answers.size());
          open.addAll(run.getHitsList());
          if (run.getLast()) {
            answers.add(List.copyOf(open));
            open.clear();
          }
        });
    return answers;
  }

  /** A next-NN stream. */
  final class Neighbors {
    final BlockingClientCall<NextNeighborsRequest, NextNeighborsResponse> call =
        client.searches().nextNeighbors();
    private final NextNeighborsRequest.Builder request = NextNeighborsRequest.newBuilder();
    boolean exhausted;

    Neighbors(String collection, Query query) {
      request.setCollection(collection).setQuery(query);
    }

    List<Hit> next(int count) throws StatusException, InterruptedException {
      call.write(request.setCount(count).build());
      request.clear();
      List<Hit> hits = new ArrayList<>();
      while (hits.size() < count && !exhausted) {
        NextNeighborsResponse run = call.read();
        hits.addAll(run.getHitsList());
        exhausted = run.getExhausted();
      }
      assertThat(hits.size()).isLessThanOrEqualTo(count);
      return hits;
    }

    List<Hit> rest(int pageSize) throws StatusException, InterruptedException {
      List<Hit> hits = new ArrayList<>();
      while (!exhausted) {
        hits.addAll(next(pageSize));
      }
      assertThat(call.read()).isNull();
      return hits;
    }
  }

  void awaitSettled(String collection) throws Exception {
    Checks.eventually(
        () -> assertThat(client.describe(collection).getStats().getSettled()).isTrue());
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }
}
