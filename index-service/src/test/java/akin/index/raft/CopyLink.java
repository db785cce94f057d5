package akin.index.raft;

import akin.common.Calls;
import akin.internal.v1.CopyRequest;
import akin.internal.v1.CopyResponse;
import akin.internal.v1.PeerServiceGrpc;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.nio.file.Path;

/** Copies one replica over another as two nodes do, through gRPC but without Ratis. */
public final class CopyLink {
  private CopyLink() {}

  /** Takes each replica with the folder of its group. */
  public static void copy(Replica from, Path fromFolder, Replica to, Path toFolder)
      throws IOException, InterruptedException {
    String name = InProcessServerBuilder.generateName();
    ManagedChannel channel = InProcessChannelBuilder.forName(name).build();
    Peers peers = new Peers(_ -> channel, _ -> "peer:1");
    Copies sender = new Copies("group", from, peers, fromFolder);
    Server server =
        InProcessServerBuilder.forName(name)
            .addService(
                new PeerServiceGrpc.PeerServiceImplBase() {
                  @Override
                  public void copy(CopyRequest request, StreamObserver<CopyResponse> call) {
                    Calls.stream(call, pieces -> sender.send(request.getLeastIndex(), pieces));
                  }
                })
            .build()
            .start();
    try {
      new Copies("group", to, peers, toFolder).fetch("peer", to.reached().index(), to::replaceBy);
    } finally {
      channel.shutdownNow();
      server.shutdownNow();
    }
  }
}
