package akin.bench;

import static com.google.common.base.Preconditions.checkState;

import akin.cli.Client;
import akin.common.Wire;
import akin.engine.search.Neighbor;
import akin.v1.BatchSearchRequest;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.Leniency;
import akin.v1.Query;
import akin.v1.SearchRequest;
import com.google.common.collect.Lists;
import io.grpc.StatusException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A collection on a running server.
 *
 * @param counts takes the explanations of single searches
 */
record Remote(Client client, String collection, Counts counts) {
  void upsert(Iterator<Item> items) throws StatusException, InterruptedException {
    client.upsert(
        collection,
        items,
        (_, response) -> checkState(response.getRejectionsCount() == 0, "%s", response));
  }

  void awaitSettled() throws StatusException, InterruptedException {
    while (!client.describe(collection).getStats().getSettled()) {
      Thread.sleep(50);
    }
  }

  List<List<Neighbor>> search(List<Query> queries, Pass how)
      throws StatusException, InterruptedException {
    List<List<Hit>> answers =
        how.batch() == 0 ? List.of(single(queries.getFirst(), how)) : batch(queries, how);
    return Lists.transform(answers, hits -> Lists.transform(hits, Wire::neighbor));
  }

  private List<Hit> single(Query query, Pass how) throws StatusException, InterruptedException {
    SearchRequest.Builder request =
        SearchRequest.newBuilder()
            .setCollection(collection)
            .setK(how.k())
            .setQuery(query)
            .setLeniency(Leniency.newBuilder().setStale(how.stale()))
            .setExplain(how.explain());
    if (how.recall() > 0) {
      request.getApproximationBuilder().setRecall(how.recall());
    }
    List<Hit> hits = new ArrayList<>();
    Client.drain(
        client.searches().search(request.build()),
        run -> {
          hits.addAll(run.getHitsList());
          counts.add(run.getExplanation());
        });
    return hits;
  }

  private List<List<Hit>> batch(List<Query> queries, Pass how)
      throws StatusException, InterruptedException {
    BatchSearchRequest request =
        BatchSearchRequest.newBuilder()
            .setCollection(collection)
            .setK(how.k())
            .addAllQueries(queries)
            .build();
    List<List<Hit>> answers =
        Stream.<List<Hit>>generate(ArrayList::new).limit(queries.size()).toList();
    Client.drain(
        client.searches().batchSearch(request),
        run -> answers.get(run.getQueryIndex()).addAll(run.getHitsList()));
    return answers;
  }
}
