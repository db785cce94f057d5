package akin.extractor;

import akin.common.Calls;
import akin.internal.v1.CompleteSchemaRequest;
import akin.internal.v1.CompleteSchemaResponse;
import akin.internal.v1.ExtractRequest;
import akin.internal.v1.ExtractResponse;
import akin.internal.v1.ExtractorServiceGrpc;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;

/** Serves {@code akin.internal.v1.ExtractorService}. */
final class ExtractorEndpoint extends ExtractorServiceGrpc.ExtractorServiceImplBase {
  private final Descriptors descriptors;
  private final Extraction extraction;

  @Inject
  ExtractorEndpoint(Descriptors descriptors, Extraction extraction) {
    this.descriptors = descriptors;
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
                        ? descriptors.preset(request.getPreset())
                        : descriptors.complete(request.getSchema()))
                .build());
  }

  @Override
  public void extract(ExtractRequest request, StreamObserver<ExtractResponse> call) {
    Calls.unary(
        call,
        () ->
            extraction.extract(
                request.getMedia(),
                request.getExtractorsList().stream().map(descriptors::get).toList()));
  }
}
