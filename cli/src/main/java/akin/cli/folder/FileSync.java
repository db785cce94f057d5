package akin.cli.folder;

import akin.cli.Backoff;
import akin.cli.Client;
import akin.cli.files.MediaFiles;
import akin.cli.output.Text;
import akin.common.Chunks;
import akin.common.MediaFacts;
import akin.v1.AttributeValue;
import akin.v1.DeleteItemsRequest;
import akin.v1.Item;
import akin.v1.UploadItemRequest;
import akin.v1.UploadItemResponse;
import com.google.common.base.Utf8;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.protobuf.UnsafeByteOperations;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Brings the item of one file up to date, reading the file only if it has been touched. */
record FileSync(Client client, String collection, StoredFiles stored, Vanished vanished) {
  /** Small, since a server holds a few pieces of every file that is on its way. */
  private static final int PIECE_BYTES = 256 << 10;

  /** Throws an IOException, or INVALID_ARGUMENT, if the file is at fault. */
  Outcome sync(Path file) throws IOException, StatusException, InterruptedException {
    // Taken before reading, so that the next run notices a change during it.
    Map<String, AttributeValue> facts = FileFacts.of(file);
    Item old = stored.find(file);
    if (old != null && FileFacts.isUntouched(old, facts)) {
      // A folder may have been copied to another disk, which is then the one to look for.
      if (!FileFacts.isOnSameVolume(old, facts)) {
        var _ = restate(old, file, facts);
      }
      return Outcome.UNCHANGED;
    }
    MediaFiles.checkRegular(file);
    long size = FileFacts.size(facts);
    if (old == null) {
      Item moved = vanished.hasSize(size) ? vanished.claim(sha256(file), file) : null;
      if (moved != null && restate(moved, file, facts)) {
        return Outcome.MOVED;
      }
    } else if (size == FileFacts.size(old.getAttributesMap())
        && sha256(file).equals(FileFacts.text(old, MediaFacts.SHA256))
        && restate(old, file, facts)) {
      return Outcome.UNCHANGED;
    }
    Item.Builder item = Item.newBuilder().setId(MediaFiles.id(file));
    if (old == null) {
      upload(item.putAllAttributes(facts), file);
      return Outcome.ADDED;
    }
    // What the user has said of the file outlasts its content.
    item.putAllAttributes(
        Maps.filterKeys(old.getAttributesMap(), name -> !MediaFacts.NAMES.contains(name)));
    replace(item.putAllAttributes(facts), file);
    return Outcome.UPDATED;
  }

  private static String sha256(Path file) throws IOException {
    return MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString();
  }

  /** Stores an item's features for a file of the same content. Returns false if it is gone. */
  private boolean restate(Item listed, Path file, Map<String, AttributeValue> facts)
      throws StatusException, InterruptedException {
    Item whole = stored.whole(listed.getId());
    if (whole == null) {
      return false;
    }
    Item item = whole.toBuilder().setId(MediaFiles.id(file)).putAllAttributes(facts).build();
    int[] count = {0};
    client.upsert(
        collection,
        List.of(item).iterator(),
        (_, response) -> count[0] = response.getStoredCount());
    return count[0] == 1;
  }

  /** If the new content is refused, the old features must not go on standing for it. */
  private void replace(Item.Builder item, Path file)
      throws IOException, StatusException, InterruptedException {
    try {
      upload(item, file);
    } catch (StatusException e) {
      if (e.getStatus().getCode() != Status.Code.INVALID_ARGUMENT) {
        throw e;
      }
      delete(List.of(item.getId()));
      throw e.getStatus()
          .withDescription(Text.describe(e) + "; its earlier item was removed")
          .asException();
    }
  }

  void delete(List<String> ids) throws StatusException {
    for (List<String> chunk : Chunks.split(ids, Utf8::encodedLength)) {
      DeleteItemsRequest request =
          DeleteItemsRequest.newBuilder().setCollection(collection).addAllIds(chunk).build();
      Backoff.retrying(() -> client.items().deleteItems(request));
    }
  }

  private void upload(Item.Builder item, Path file)
      throws IOException, StatusException, InterruptedException {
    for (Backoff backoff = new Backoff(); ; ) {
      try {
        send(item, file);
        return;
      } catch (StatusException e) {
        backoff.bear(e);
      }
    }
  }

  private void send(Item.Builder item, Path file)
      throws IOException, StatusException, InterruptedException {
    BlockingClientCall<UploadItemRequest, UploadItemResponse> call = client.items().uploadItem();
    try (InputStream in = Files.newInputStream(file)) {
      UploadItemRequest.Builder piece =
          UploadItemRequest.newBuilder().setCollection(collection).setItem(item);
      // If the call has ended, the read tells why.
      do {
        byte[] bytes = new byte[PIECE_BYTES];
        piece.setMedia(
            UnsafeByteOperations.unsafeWrap(bytes, 0, in.readNBytes(bytes, 0, PIECE_BYTES)));
      } while (call.write(piece.build()) && piece.clearItem().getMedia().size() == PIECE_BYTES);
      call.halfClose();
      Client.drain(call, _ -> {});
    } finally {
      call.cancel("the file could not be read", null);
    }
  }
}
