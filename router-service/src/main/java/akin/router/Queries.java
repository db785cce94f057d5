package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.internal.v1.VectorRecord;
import akin.router.cluster.RemoteQuery;
import akin.v1.Approximation;
import akin.v1.FeatureSchema;
import akin.v1.Plan;
import akin.v1.Query;
import com.google.protobuf.ByteString;
import io.grpc.StatusRuntimeException;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;

/** Checks queries, and turns their examples into vectors. */
final class Queries {
  private final Extractor extractor;
  private final ShardReads reads;

  @Inject
  Queries(Extractor extractor, ShardReads reads) {
    this.extractor = extractor;
    this.reads = reads;
  }

  RemoteQuery resolve(KnownCollection collection, Query query, Terms terms) {
    if (query.getPlan() == Plan.UNRECOGNIZED) {
      throw invalid("plan %d is unknown to this release", query.getPlanValue());
    }
    int feature = collection.position(query.getFeature());
    Approximation approximation = terms.applyTo(collection.feature(feature), query.getPlan());
    VectorRecord vector =
        switch (query.getExampleCase()) {
          case VECTOR -> collection.checked(feature, query.getVector());
          case ITEM_ID -> stored(collection, feature, query.getItemId());
          case MEDIA -> extracted(collection, feature, query.getMedia());
          case EXAMPLE_NOT_SET -> throw invalid("a query needs a vector, an item id or media");
        };
    return new RemoteQuery(vector, query.getPlan(), query.getItemId(), approximation);
  }

  /** Names the query at fault, if one is, counting from {@code firstIndex}. */
  List<RemoteQuery> resolveAll(
      KnownCollection collection, List<Query> queries, Terms terms, int firstIndex) {
    List<RemoteQuery> resolved = new ArrayList<>();
    try {
      queries.forEach(query -> resolved.add(resolve(collection, query, terms)));
    } catch (StatusRuntimeException e) {
      throw Errors.of(
          e.getStatus(),
          "query %d: %s",
          firstIndex + resolved.size(),
          Errors.describe(e.getStatus()));
    }
    return resolved;
  }

  private VectorRecord stored(KnownCollection collection, int feature, String id) {
    return reads.get(collection, id).getVectorsList().stream()
        .filter(vector -> vector.getFeature() == feature)
        .findFirst()
        .orElseThrow(
            () ->
                invalid(
                    "item %s lacks feature \"%s\"",
                    Errors.quote(id), collection.features().get(feature).getName()));
  }

  private VectorRecord extracted(KnownCollection collection, int feature, ByteString media) {
    FeatureSchema schema = collection.features().get(feature);
    if (schema.getExtractor().isEmpty()) {
      throw invalid(
          "feature \"%s\" of collection \"%s\" is not computed from media; search it by vector or by id",
          schema.getName(), collection.name());
    }
    return collection.checked(feature, extractor.extract(media, List.of(schema)).getFirst());
  }
}
