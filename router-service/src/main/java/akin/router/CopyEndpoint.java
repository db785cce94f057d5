package akin.router;

import akin.common.Calls;
import akin.v1.CopyServiceGrpc;
import akin.v1.FindDuplicatesRequest;
import akin.v1.FindDuplicatesResponse;
import akin.v1.LocateRequest;
import akin.v1.LocateResponse;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;

/** Serves {@code akin.v1.CopyService}. */
final class CopyEndpoint extends CopyServiceGrpc.CopyServiceImplBase {
  private final Duplicates duplicates;
  private final Sources sources;

  @Inject
  CopyEndpoint(Duplicates duplicates, Sources sources) {
    this.duplicates = duplicates;
    this.sources = sources;
  }

  @Override
  public void findDuplicates(
      FindDuplicatesRequest request, StreamObserver<FindDuplicatesResponse> call) {
    Calls.stream(call, responses -> duplicates.serve(request, responses));
  }

  @Override
  public void locate(LocateRequest request, StreamObserver<LocateResponse> call) {
    Calls.unary(call, () -> sources.locate(request));
  }
}
