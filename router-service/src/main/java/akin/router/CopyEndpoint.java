package akin.router;

import akin.common.Calls;
import akin.v1.CopyServiceGrpc;
import akin.v1.FindDuplicatesRequest;
import akin.v1.FindDuplicatesResponse;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;

/** Serves {@code akin.v1.CopyService}. */
final class CopyEndpoint extends CopyServiceGrpc.CopyServiceImplBase {
  private final Duplicates duplicates;

  @Inject
  CopyEndpoint(Duplicates duplicates) {
    this.duplicates = duplicates;
  }

  @Override
  public void findDuplicates(
      FindDuplicatesRequest request, StreamObserver<FindDuplicatesResponse> call) {
    Calls.stream(call, responses -> duplicates.serve(request, responses));
  }
}
