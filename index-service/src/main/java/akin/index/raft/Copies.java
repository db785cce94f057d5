package akin.index.raft;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import akin.common.Errors;
import akin.common.Limits;
import akin.common.Outbound;
import akin.engine.file.DamagedFileException;
import akin.internal.v1.CopyRequest;
import akin.internal.v1.CopyResponse;
import akin.internal.v1.PeerServiceGrpc;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.protobuf.UnsafeByteOperations;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Copies whole replicas between nodes, checking every byte at both ends. */
final class Copies {
  private static final Pattern FILE_NAME = Pattern.compile("\\w[\\w.-]*");
  private static final Duration POLL = Duration.ofMillis(50);

  private final String group;
  private final Replica replica;
  private final Peers peers;

  /** On the replica's disk, so that files can be linked and moved. */
  private final Path scratch;

  private final AtomicInteger sending = new AtomicInteger();

  Copies(String group, Replica replica, Peers peers, Path folder) throws IOException {
    this.group = group;
    this.replica = replica;
    this.peers = peers;
    this.scratch = folder.resolve("copies");
    delete(scratch);
    Files.createDirectories(scratch);
  }

  boolean isSending() {
    return sending.get() > 0;
  }

  /** Sends the first checkpoint that includes an entry. */
  void send(long leastIndex, Outbound<CopyResponse> pieces)
      throws IOException, InterruptedException {
    Path copy = Files.createTempDirectory(scratch, "out");
    sending.incrementAndGet();
    try {
      while (replica.damage().isEmpty() && replica.checkpoint().position().index() < leastIndex) {
        Errors.throwIfCancelled(Context.current());
        Thread.sleep(POLL);
      }
      export(copy);
      for (Path file : MoreFiles.listFiles(copy)) {
        try (InputStream in = Files.newInputStream(file)) {
          for (byte[] data = in.readNBytes(Limits.CHUNK_BYTES);
              data.length > 0;
              data = in.readNBytes(Limits.CHUNK_BYTES)) {
            pieces.send(
                CopyResponse.newBuilder()
                    .setName(String.valueOf(file.getFileName()))
                    .setData(UnsafeByteOperations.unsafeWrap(data))
                    .build());
          }
        }
      }
    } finally {
      sending.decrementAndGet();
      delete(copy);
    }
  }

  private void export(Path copy) throws IOException {
    try {
      if (replica.damage().isEmpty()) {
        replica.export(copy);
        var _ = replica.verify(copy);
        return;
      }
    } catch (DamagedFileException | NoSuchFileException e) {
      var _ = replica.scrub();
    }
    throw Errors.of(Status.DATA_LOSS, "this replica is damaged too");
  }

  /** What to do with a fetched replica, before its folder is deleted. */
  interface Use {
    void accept(Path copy) throws IOException;
  }

  /** Fetches a node's replica, as of an entry or later. */
  void fetch(String node, long leastIndex, Use use) throws IOException, InterruptedException {
    Path copy = Files.createTempDirectory(scratch, "in");
    BlockingClientCall<?, CopyResponse> call =
        PeerServiceGrpc.newBlockingV2Stub(peers.channel(node))
            .copy(
                CopyRequest.newBuilder()
                    .setNodeId(node)
                    .setGroupId(group)
                    .setLeastIndex(leastIndex)
                    .build());
    try {
      for (CopyResponse piece; (piece = call.read()) != null; ) {
        checkArgument(
            FILE_NAME.matcher(piece.getName()).matches(), "a peer sent no plain file name");
        Files.write(
            copy.resolve(piece.getName()),
            piece.getData().toByteArray(),
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      }
      for (Path file : MoreFiles.listFiles(copy)) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
          channel.force(true);
        }
      }
      checkState(replica.verify(copy).index() >= leastIndex, "a peer sent an old copy");
      use.accept(copy);
    } catch (StatusException e) {
      throw new IOException(
          "node %s sent no copy: %s".formatted(node, Errors.describe(e.getStatus())), e);
    } finally {
      call.cancel("the copy has ended", null);
      delete(copy);
    }
  }

  private static void delete(Path folder) throws IOException {
    if (Files.exists(folder)) {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
