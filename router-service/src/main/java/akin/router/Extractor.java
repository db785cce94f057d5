package akin.router;

import static akin.common.Errors.invalid;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import akin.common.Errors;
import akin.common.Limits;
import akin.internal.v1.Clue;
import akin.internal.v1.CompleteSchemaRequest;
import akin.internal.v1.DescribeRequest;
import akin.internal.v1.DescribeResponse;
import akin.internal.v1.ExtractorServiceGrpc;
import akin.internal.v1.ExtractorVersion;
import akin.internal.v1.InterpretRequest;
import akin.router.cluster.Peer;
import akin.v1.CollectionSchema;
import akin.v1.FeatureSchema;
import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.grpc.Channel;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The router's client of the extractor service. All features given to it have an extractor. */
final class Extractor {
  /** The pieces of a file, each of which may have to be waited for. */
  interface Pieces {
    /** Returns null after the last. */
    @Nullable ByteString next() throws InterruptedException;

    static Pieces of(ByteString whole) {
      Queue<ByteString> one = new ArrayDeque<>(List.of(checked(whole)));
      return one::poll;
    }
  }

  private final @Nullable Peer peer;

  Extractor(@Nullable Peer peer) {
    this.peer = peer;
  }

  CollectionSchema complete(CompleteSchemaRequest.Builder request) {
    return peer().call(channel -> stub(channel).completeSchema(request.build())).getSchema();
  }

  DescribeResponse describe(Pieces media, List<FeatureSchema> features) {
    return peer().call(channel -> describe(stub(channel).describe(), media, features));
  }

  private static DescribeResponse describe(
      BlockingClientCall<DescribeRequest, DescribeResponse> call,
      Pieces media,
      List<FeatureSchema> features)
      throws StatusException, InterruptedException {
    // If the call has ended, the read tells why.
    boolean open =
        call.write(DescribeRequest.newBuilder().addAllExtractors(versions(features)).build());
    for (ByteString piece; open && (piece = media.next()) != null; ) {
      open = call.write(DescribeRequest.newBuilder().setMedia(piece).build());
    }
    call.halfClose();
    DescribeResponse response = requireNonNull(call.read());
    checkState(call.read() == null);
    return response;
  }

  /** Returns a clue for each feature, from a request's media or cue. */
  List<Clue> interpret(InterpretRequest.Builder request, List<FeatureSchema> features) {
    var _ = checked(request.getMedia());
    request.addAllExtractors(versions(features));
    return peer().call(channel -> stub(channel).interpret(request.build())).getCluesList();
  }

  private static ByteString checked(ByteString media) {
    if (media.size() > Limits.MEDIA_BYTES) {
      throw invalid(
          "the media has %d bytes; the limit in one message is %d MiB",
          media.size(), Limits.MEDIA_BYTES >> 20);
    }
    return media;
  }

  private static List<ExtractorVersion> versions(List<FeatureSchema> features) {
    return Lists.transform(
        features,
        feature ->
            ExtractorVersion.newBuilder()
                .setName(feature.getExtractor())
                .setVersion(feature.getExtractorVersion())
                .setModel(feature.getModel())
                .setModelDigest(feature.getModelDigest())
                .build());
  }

  private static ExtractorServiceGrpc.ExtractorServiceBlockingV2Stub stub(Channel channel) {
    return ExtractorServiceGrpc.newBlockingV2Stub(channel)
        .withMaxInboundMessageSize(Limits.REQUEST_BYTES);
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
