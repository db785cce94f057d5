package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Calls;
import akin.common.Outbound;
import akin.engine.search.Rounds;
import akin.router.cluster.Cluster;
import akin.router.cluster.ClusterView;
import akin.router.cluster.RemoteQuery;
import akin.v1.BatchSearchRequest;
import akin.v1.BatchSearchResponse;
import akin.v1.Hit;
import akin.v1.NextNeighborsRequest;
import akin.v1.NextNeighborsResponse;
import akin.v1.Query;
import akin.v1.SearchRequest;
import akin.v1.SearchResponse;
import akin.v1.SearchServiceGrpc;
import com.google.common.collect.Lists;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;
import java.util.List;

/** Serves {@code akin.v1.SearchService}. */
final class SearchEndpoint extends SearchServiceGrpc.SearchServiceImplBase {
  private final Cluster cluster;
  private final Catalog catalog;
  private final Queries queries;
  private final Convoys convoys;

  @Inject
  SearchEndpoint(Cluster cluster, Catalog catalog, Queries queries, Convoys convoys) {
    this.cluster = cluster;
    this.catalog = catalog;
    this.queries = queries;
    this.convoys = convoys;
  }

  /** A node reports a dropped collection before any hit is sent, so the search may be run again. */
  @Override
  public void search(SearchRequest request, StreamObserver<SearchResponse> call) {
    Calls.stream(
        call,
        responses ->
            catalog.use(
                request.getCollection(),
                collection -> {
                  Extent extent =
                      Extent.of(request.getK(), request.hasRadius(), request.getRadius());
                  Terms terms =
                      new Terms(
                          extent, request.hasApproximation() ? request.getApproximation() : null);
                  RemoteQuery query = queries.resolve(collection, request.getQuery(), terms);
                  search(collection, query, extent, responses);
                }));
  }

  private void search(
      KnownCollection collection,
      RemoteQuery query,
      Extent extent,
      Outbound<SearchResponse> responses)
      throws InterruptedException {
    if (Convoys.admit(query, extent)) {
      for (SearchResponse response : convoys.search(collection.id(), query, extent)) {
        responses.send(response);
      }
      return;
    }
    try (ClusterView view = open(collection)) {
      for (HitReader reader = new HitReader(view, query, extent); !reader.isFinished(); ) {
        responses.send(reader.nextResponse());
      }
    }
  }

  @Override
  public void batchSearch(BatchSearchRequest request, StreamObserver<BatchSearchResponse> call) {
    Calls.stream(
        call,
        responses -> {
          Extent extent = Extent.of(request.getK(), request.hasRadius(), request.getRadius());
          Terms terms =
              new Terms(extent, request.hasApproximation() ? request.getApproximation() : null);
          KnownCollection collection = catalog.current(request.getCollection());

          int window = Math.clamp(Rounds.MAX_ROUND / extent.firstRound(), 1, ClusterView.WINDOW);
          try (ClusterView view = open(collection)) {
            int index = 0;
            for (List<Query> part : Lists.partition(request.getQueriesList(), window)) {
              List<RemoteQuery> together = queries.resolveAll(collection, part, terms, index);
              for (HitReader reader :
                  together.stream().map(query -> new HitReader(view, query, extent)).toList()) {
                sendAnswer(index++, reader, responses);
              }
            }
          }
        });
  }

  private static void sendAnswer(
      int index, HitReader reader, Outbound<BatchSearchResponse> responses)
      throws InterruptedException {
    while (!reader.isFinished()) {
      List<Hit> hits = reader.next(Long.MAX_VALUE);
      BatchSearchResponse.Builder run =
          BatchSearchResponse.newBuilder()
              .setQueryIndex(index)
              .addAllHits(hits)
              .setLast(reader.isFinished());
      reader.certificate().ifPresent(run::setCertificate);
      responses.send(run.setExact(!run.hasCertificate()).build());
    }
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
          RemoteQuery query =
              queries.resolve(collection, first.getQuery(), new Terms(extent, null));
          try (ClusterView view = open(collection)) {
            HitReader reader = new HitReader(view, query, extent);
            sendNeighbors(first.getCount(), reader, responses);
            for (NextNeighborsRequest more;
                !reader.isFinished() && (more = requests.next()) != null; ) {
              if (more.hasQuery() && !more.getQuery().equals(first.getQuery())) {
                throw invalid("a stream has one query; open another for the next");
              }
              sendNeighbors(more.getCount(), reader, responses);
            }
          }
        });
  }

  private static void sendNeighbors(
      long count, HitReader reader, Outbound<NextNeighborsResponse> responses)
      throws InterruptedException {
    if (count < 1) {
      throw invalid("count is %d; ask for at least 1 hit", count);
    }
    for (long credit = count; credit > 0 && !reader.isFinished(); ) {
      List<Hit> hits = reader.next(credit);
      credit -= hits.size();
      responses.send(
          NextNeighborsResponse.newBuilder()
              .addAllHits(hits)
              .setExhausted(reader.isFinished())
              .build());
    }
  }

  private ClusterView open(KnownCollection collection) {
    return new ClusterView(cluster.topology(), collection.id());
  }
}
