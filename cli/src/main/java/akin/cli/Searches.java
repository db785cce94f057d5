package akin.cli;

import static java.util.Objects.requireNonNull;

import akin.cli.output.Answers;
import akin.common.Chunks;
import akin.common.Errors;
import akin.v1.BatchSearchRequest;
import akin.v1.BatchSearchResponse;
import akin.v1.CountRequest;
import akin.v1.SearchRequest;
import akin.v1.SearchResponse;
import com.google.common.collect.Iterators;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts questions to a router, on the terms of a request, and prints the answers. */
record Searches(Client client, BatchSearchRequest terms, Answers answers) {
  /** How the router names the query at fault, counting within one request. */
  private static final Pattern QUERY_NUMBER = Pattern.compile("^query (\\d+): ");

  private static final int QUERIES_PER_REQUEST = 1024;

  /** Answers as many questions as fill a request, and returns their number. */
  int batch(Iterator<Question> questions) throws StatusException, InterruptedException {
    List<Question> asked = new ArrayList<>();
    BatchSearchRequest.Builder request = terms.toBuilder();
    request.addAllQueries(
        Chunks.take(
            Iterators.transform(
                questions,
                question -> {
                  asked.add(question);
                  return question.query();
                }),
            QUERIES_PER_REQUEST));
    try {
      Client.drain(
          client.searches().batchSearch(request.build()),
          run -> answers.print(run, asked.get(run.getQueryIndex()).caption()));
    } catch (StatusException e) {
      String problem =
          QUERY_NUMBER
              .matcher(Errors.describe(e.getStatus()))
              .replaceFirst(
                  match ->
                      Matcher.quoteReplacement(
                          asked.get(Integer.parseInt(match.group(1))).culprit()));
      throw e.getStatus().withDescription(problem).asException();
    }
    return asked.size();
  }

  /** Answers a question from a page on, which a batch cannot do. */
  void page(Question question, String token) throws StatusException, InterruptedException {
    SearchRequest.Builder request =
        SearchRequest.newBuilder()
            .setCollection(terms.getCollection())
            .setQuery(question.query())
            .setK(terms.getK())
            .setExplain(terms.getExplain())
            .setLeniency(terms.getLeniency())
            .setPageToken(token);
    if (terms.hasRadius()) {
      request.setRadius(terms.getRadius());
    }
    BlockingClientCall<?, SearchResponse> call = client.searches().search(request.build());
    SearchResponse next = requireNonNull(call.read(), "the server ended the call early");
    while (next != null) {
      BatchSearchResponse.Builder run =
          BatchSearchResponse.newBuilder()
              .addAllHits(next.getHitsList())
              .setExact(next.getExact())
              .setCertificate(next.getCertificate())
              .setStale(next.getStale())
              .addAllMissingShards(next.getMissingShardsList())
              .setNextPageToken(next.getNextPageToken());
      if (next.hasExplanation()) {
        run.setExplanation(next.getExplanation());
      }
      next = call.read();
      answers.print(run.setLast(next == null).build(), question.caption());
    }
  }

  void count(Question question) throws StatusException {
    CountRequest request =
        CountRequest.newBuilder()
            .setCollection(terms.getCollection())
            .setQuery(question.query())
            .setRadius(terms.getRadius())
            .build();
    try {
      answers.print(client.searches().count(request).getCount(), question.caption());
    } catch (StatusException e) {
      throw e.getStatus()
          .withDescription(question.culprit() + Errors.describe(e.getStatus()))
          .asException();
    }
  }
}
