package akin.index;

import akin.common.Errors;
import akin.common.Neighbors;
import akin.engine.search.Id;
import akin.engine.search.Tolerance;
import akin.engine.store.LocalQuery;
import akin.engine.store.QuerySpec;
import akin.engine.store.SearchPlan;
import akin.engine.store.Searcher;
import akin.engine.store.StoredItem;
import akin.engine.store.View;
import akin.engine.value.Value;
import akin.internal.v1.AuditRequest;
import akin.internal.v1.AuditResponse;
import akin.internal.v1.Found;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import io.grpc.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Tests the indexes of one view against brute force, with its own items as queries. The sample and
 * the digest depend on the items alone, so replicas agree on them whatever their segments are.
 */
final class Audit {
  private static final int K = 10;

  private final View view;
  private final AuditRequest request;
  private final Pause pause = new Pause(Context.current());
  private final Searcher searcher = new Searcher(1);
  private final Hasher digest = Hashing.murmur3_128().newHasher();
  private final AuditResponse.Builder response = AuditResponse.newBuilder();

  Audit(View view, AuditRequest request) {
    this.view = view;
    this.request = request;
  }

  AuditResponse run() {
    List<NavigableMap<Long, Id>> samples = readAll();
    for (int feature = 0; feature < samples.size(); feature++) {
      for (Id id : samples.get(feature).values()) {
        ask(feature, id);
      }
    }
    return response
        .setItemCount(view.size())
        // A shard that has lost all its items is the same as one that never had any.
        .setDigest(
            view.size() == 0 ? ByteString.EMPTY : ByteString.copyFrom(digest.hash().asBytes()))
        .build();
  }

  /** Digests every item. Returns for each feature the items whose ids have the least hashes. */
  private List<NavigableMap<Long, Id>> readAll() {
    HashFunction lottery = Hashing.murmur3_128(request.getSeed());
    List<NavigableMap<Long, Id>> samples = new ArrayList<>();
    view.schema().features().forEach(_ -> samples.add(new TreeMap<>()));
    view.list(null, null, View.Detail.WHOLE, pause)
        .forEachRemaining(
            item -> {
              pause.run();
              digest.putBytes(Records.toRecord(item).toByteArray());
              long lot = lottery.hashBytes(item.id().utf8()).asLong();
              for (StoredItem.Part part : item.parts()) {
                NavigableMap<Long, Id> sample = samples.get(part.feature());
                sample.put(lot, item.id());
                if (sample.size() > request.getSamples()) {
                  sample.pollLastEntry();
                }
              }
            });
    return samples;
  }

  private void ask(int feature, Id id) {
    Value example =
        view.get(id).orElseThrow().parts().stream()
            .filter(part -> part.feature() == feature)
            .findFirst()
            .orElseThrow()
            .value();
    List<Found> truth = search(feature, example, SearchPlan.SCAN);
    truth.forEach(hit -> digest.putBytes(hit.toByteArray()));
    response.setQueries(response.getQueries() + 1);
    if (!search(feature, example, null).equals(truth) && response.getMismatch().isEmpty()) {
      response.setMismatch(
          "the index of feature \"%s\" and brute force disagree on the neighbours of item %s"
              .formatted(
                  view.schema().features().get(feature).name(), Errors.quote(id.toString())));
    }
  }

  private List<Found> search(int feature, Value example, @Nullable SearchPlan plan) {
    LocalQuery query = new LocalQuery(QuerySpec.of(feature, example, plan, Tolerance.EXACT));
    return searcher
        .search(List.of(view), List.of(new Searcher.Request(query, K)), () -> pause)
        .getFirst()
        .stream()
        .map(Neighbors::toKey)
        .toList();
  }
}
