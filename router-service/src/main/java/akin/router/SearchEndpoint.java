package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Calls;
import akin.common.Outbound;
import akin.engine.search.Neighbor;
import akin.internal.v1.TallyRequest;
import akin.router.cluster.Cluster;
import akin.router.cluster.ClusterView;
import akin.v1.BatchSearchRequest;
import akin.v1.BatchSearchResponse;
import akin.v1.CountRequest;
import akin.v1.CountResponse;
import akin.v1.JoinRequest;
import akin.v1.JoinResponse;
import akin.v1.NextNeighborsRequest;
import akin.v1.NextNeighborsResponse;
import akin.v1.SearchRequest;
import akin.v1.SearchResponse;
import akin.v1.SearchServiceGrpc;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;

/** Serves {@code akin.v1.SearchService}. */
final class SearchEndpoint extends SearchServiceGrpc.SearchServiceImplBase {
  private final Cluster cluster;
  private final Catalog catalog;
  private final Queries queries;
  private final Convoys convoys;
  private final Batches batches;
  private final Joins joins;
  private final ShardReads reads;

  @Inject
  SearchEndpoint(
      Cluster cluster,
      Catalog catalog,
      Queries queries,
      Convoys convoys,
      Batches batches,
      Joins joins,
      ShardReads reads) {
    this.cluster = cluster;
    this.catalog = catalog;
    this.queries = queries;
    this.convoys = convoys;
    this.batches = batches;
    this.joins = joins;
    this.reads = reads;
  }

  @Override
  public void search(SearchRequest request, StreamObserver<SearchResponse> call) {
    Calls.stream(
        call,
        responses ->
            catalog.use(
                request.getCollection(),
                request.getLeniency().getStale(),
                responses,
                collection -> search(collection, request, responses)));
  }

  private void search(
      KnownCollection collection, SearchRequest request, Outbound<SearchResponse> responses)
      throws InterruptedException {
    Extent extent = Extent.of(request.getK(), request.hasRadius(), request.getRadius());
    Conditions conditions =
        new Conditions(
            extent,
            request.hasApproximation() ? request.getApproximation() : null,
            request.getExplain());
    ResolvedQuery query = queries.resolve(collection, request.getQuery(), conditions);
    Neighbor after = PageTokens.parse(request.getPageToken(), collection.id(), query.record());
    if (after == null && Convoys.admit(query, extent)) {
      for (SearchResponse response :
          convoys.search(
              new Convoys.Route(collection.id(), request.getLeniency()), query, extent)) {
        responses.send(response);
      }
      return;
    }
    try (ClusterView view = new ClusterView(cluster, collection.id(), request.getLeniency())) {
      for (HitReader reader = new HitReader(view, query, extent, after); !reader.isFinished(); ) {
        responses.send(reader.nextResponse());
      }
    }
  }

  @Override
  public void batchSearch(BatchSearchRequest request, StreamObserver<BatchSearchResponse> call) {
    Calls.stream(call, responses -> batches.serve(request, responses));
  }

  @Override
  public void join(JoinRequest request, StreamObserver<JoinResponse> call) {
    Calls.stream(call, responses -> joins.serve(request, responses));
  }

  @Override
  public void count(CountRequest request, StreamObserver<CountResponse> call) {
    Calls.unary(
        call,
        () -> {
          Conditions conditions =
              new Conditions(Extent.within(request.hasRadius(), request.getRadius()));
          if (!request.getQuery().getGroupBy().isEmpty()) {
            throw invalid("a count is of hits, not of groups; drop group_by");
          }
          KnownCollection collection = catalog.current(request.getCollection());
          TallyRequest tally =
              TallyRequest.newBuilder()
                  .setQuery(queries.resolve(collection, request.getQuery(), conditions).record())
                  .setRadius(request.getRadius())
                  .build();
          return CountResponse.newBuilder().setCount(reads.count(collection, tally)).build();
        });
  }

  @Override
  public StreamObserver<NextNeighborsRequest> nextNeighbors(
      StreamObserver<NextNeighborsResponse> call) {
    return Calls.dialogue(
        call,
        (requests, responses) -> {
          NextNeighborsRequest first = requests.next();
          if (first == null) {
            return;
          }
          KnownCollection collection = catalog.current(first.getCollection());
          Extent extent = Extent.stream(first.getCount());
          ResolvedQuery query =
              queries.resolve(collection, first.getQuery(), new Conditions(extent));
          requests.keep();
          try (NeighborStream stream = new NeighborStream(cluster, collection.id(), query)) {
            stream.send(first.getCount(), responses);
            for (NextNeighborsRequest more;
                !stream.isFinished() && (more = requests.nextAtLeisure(stream::close)) != null; ) {
              if (more.hasQuery() && !more.getQuery().equals(first.getQuery())) {
                throw invalid("a stream has one query; open another for the next");
              }
              stream.send(more.getCount(), responses);
            }
          }
        });
  }
}
