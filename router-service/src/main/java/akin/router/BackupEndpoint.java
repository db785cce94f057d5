package akin.router;

import akin.common.Calls;
import akin.v1.BackupRequest;
import akin.v1.BackupResponse;
import akin.v1.BackupServiceGrpc;
import akin.v1.CheckRequest;
import akin.v1.CheckResponse;
import akin.v1.RestoreRequest;
import akin.v1.RestoreResponse;
import io.grpc.stub.StreamObserver;
import jakarta.inject.Inject;
import jakarta.inject.Provider;

/** Serves {@code akin.v1.BackupService}. */
final class BackupEndpoint extends BackupServiceGrpc.BackupServiceImplBase {
  private final Backups backups;
  private final Provider<Restore> restores;
  private final Inspections inspections;

  @Inject
  BackupEndpoint(Backups backups, Provider<Restore> restores, Inspections inspections) {
    this.backups = backups;
    this.restores = restores;
    this.inspections = inspections;
  }

  @Override
  public void backup(BackupRequest request, StreamObserver<BackupResponse> call) {
    Calls.stream(call, responses -> backups.serve(request, responses));
  }

  @Override
  public StreamObserver<RestoreRequest> restore(StreamObserver<RestoreResponse> call) {
    return Calls.dialogue(
        call, (requests, responses) -> responses.send(restores.get().run(requests)));
  }

  @Override
  public void check(CheckRequest request, StreamObserver<CheckResponse> call) {
    Calls.stream(call, responses -> inspections.serve(request, responses));
  }
}
