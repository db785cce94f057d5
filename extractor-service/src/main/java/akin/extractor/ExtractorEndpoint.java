package akin.extractor;

import akin.common.Calls;
import akin.extractor.descriptor.Descriptor;
import akin.extractor.media.Content;
import akin.internal.v1.CompleteSchemaRequest;
import akin.internal.v1.CompleteSchemaResponse;
import akin.internal.v1.DescribeRequest;
import akin.internal.v1.DescribeResponse;
import akin.internal.v1.ExtractorServiceGrpc;
import akin.internal.v1.ExtractorVersion;
import akin.internal.v1.InterpretRequest;
import akin.internal.v1.InterpretResponse;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;

/** Serves {@code akin.internal.v1.ExtractorService}. */
final class ExtractorEndpoint extends ExtractorServiceGrpc.ExtractorServiceImplBase {
  /** A longer file is looked at before the rest of it is taken. */
  private static final int START_BYTES = 8 << 20;

  private final Descriptors descriptors;
  private final Schemas schemas;
  private final Extraction extraction;

  @Inject
  ExtractorEndpoint(Descriptors descriptors, Schemas schemas, Extraction extraction) {
    this.descriptors = descriptors;
    this.schemas = schemas;
    this.extraction = extraction;
  }

  @Override
  public void completeSchema(
      CompleteSchemaRequest request, StreamObserver<CompleteSchemaResponse> call) {
    Calls.unary(
        call,
        () ->
            CompleteSchemaResponse.newBuilder()
                .setSchema(
                    request.hasPreset()
                        ? schemas.preset(request.getPreset(), request.getExtras())
                        : schemas.complete(request.getSchema()))
                .build());
  }

  @Override
  public StreamObserver<DescribeRequest> describe(StreamObserver<DescribeResponse> call) {
    return Calls.dialogue(
        call,
        (requests, responses) -> {
          List<Descriptor> wanted = new ArrayList<>();
          try (Content content = new Content()) {
            for (DescribeRequest piece; (piece = requests.next()) != null; ) {
              wanted.addAll(find(piece.getExtractorsList()));
              boolean starting = content.size() <= START_BYTES;
              content.append(piece.getMedia());
              if (starting && content.size() > START_BYTES) {
                Extraction.checkStart(content, wanted);
              }
            }
            responses.send(extraction.describe(content, wanted));
          }
        });
  }

  @Override
  public void interpret(InterpretRequest request, StreamObserver<InterpretResponse> call) {
    Calls.unary(call, () -> extraction.interpret(request, find(request.getExtractorsList())));
  }

  private List<Descriptor> find(List<ExtractorVersion> versions) {
    return versions.stream().map(descriptors::get).toList();
  }
}
