package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Errors;
import akin.common.Limits;
import akin.internal.v1.CompleteSchemaRequest;
import akin.internal.v1.ExtractRequest;
import akin.internal.v1.ExtractorServiceGrpc;
import akin.router.cluster.Peer;
import akin.v1.CollectionSchema;
import akin.v1.FeatureSchema;
import akin.v1.Vector;
import com.google.protobuf.ByteString;
import io.grpc.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The router's client of the extractor service. */
final class Extractor {
  private final @Nullable Peer peer;

  Extractor(@Nullable Peer peer) {
    this.peer = peer;
  }

  CollectionSchema complete(CompleteSchemaRequest.Builder request) {
    return peer()
        .call(
            channel ->
                ExtractorServiceGrpc.newBlockingV2Stub(channel).completeSchema(request.build()))
        .getSchema();
  }

  /** Returns a vector for each feature, all of which have an extractor. */
  List<Vector> extract(ByteString media, List<FeatureSchema> features) {
    if (media.size() > Limits.MEDIA_BYTES) {
      throw invalid(
          "the media has %d bytes; the limit is %d MiB", media.size(), Limits.MEDIA_BYTES >> 20);
    }
    ExtractRequest.Builder request = ExtractRequest.newBuilder().setMedia(media);
    features.forEach(
        feature ->
            request
                .addExtractorsBuilder()
                .setName(feature.getExtractor())
                .setVersion(feature.getExtractorVersion()));
    return peer()
        .call(channel -> ExtractorServiceGrpc.newBlockingV2Stub(channel).extract(request.build()))
        .getVectorsList();
  }

  private Peer peer() {
    if (peer == null) {
      throw Errors.of(
          Status.FAILED_PRECONDITION,
          "media needs an extractor service; start the router with --extractor");
    }
    return peer;
  }
}
