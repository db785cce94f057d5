package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.files.MediaFiles;
import akin.v1.Collection;
import akin.v1.CreateCollectionRequest;
import akin.v1.Item;
import com.google.common.collect.Iterators;
import io.grpc.StatusException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;

/** Stores items with a progress bar, and accounts for each one. */
final class Upload {
  private final Client client;
  private final String collection;
  private final Progress progress;
  private long stored;
  private long replaced;
  private long skipped;

  Upload(Client client, String collection, Progress progress) {
    this.client = client;
    this.collection = collection;
    this.progress = progress;
  }

  /** Uploads media files into a collection, which is created from a preset if it is missing. */
  static Upload ofMedia(
      Client client, String collection, String preset, MediaFiles media, PrintWriter err)
      throws StatusException, InterruptedException {
    Collection target =
        client.ensure(
            CreateCollectionRequest.newBuilder().setName(collection).setPreset(preset).build());
    checkArgument(
        target.getSchema().getFeaturesList().stream()
            .anyMatch(feature -> !feature.getExtractor().isEmpty()),
        "collection \"%s\" stores vectors, not media; choose another name",
        collection);
    try (Progress progress =
        new Progress(err, "Adding", media.files().size() + media.unreadable().size())) {
      Upload upload = new Upload(client, collection, progress);
      media.unreadable().forEach(path -> upload.skip(path + " cannot be read"));
      upload.send(
          Iterators.concat(
              Iterators.transform(media.files().iterator(), file -> upload.read(file).iterator())),
          id -> id);
      return upload;
    }
  }

  private List<Item> read(Path file) {
    try {
      return List.of(
          Item.newBuilder().setId(MediaFiles.id(file)).setMedia(MediaFiles.read(file)).build());
    } catch (IOException e) {
      skip(Text.describe(e));
      return List.of();
    }
  }

  /** Takes a function that says, given an item's id, what to call it if it is skipped. */
  void send(Iterator<Item> items, UnaryOperator<String> label)
      throws StatusException, InterruptedException {
    try {
      client.upsert(
          collection,
          items,
          (batch, response) -> {
            stored += response.getStoredCount();
            replaced += response.getReplacedCount();
            progress.advance(response.getStoredCount());
            response
                .getRejectionsList()
                .forEach(
                    rejection ->
                        skip(
                            label.apply(batch.get(rejection.getIndex()).getId())
                                + ": "
                                + rejection.getReason()));
          });
    } catch (StatusException e) {
      progress.note(
          "Stopped with at least %s stored. It is safe to run the command again."
              .formatted(Text.count(stored, "item")));
      throw e;
    }
  }

  private void skip(String problem) {
    skipped++;
    progress.advance(1);
    progress.note("Skipped: " + problem);
  }

  /** Returns a sentence such as "Stored 3 files in photos." */
  String summary(String noun) {
    return "Stored %s in %s".formatted(Text.count(stored, noun), collection)
        + (replaced > 0 ? ", replacing " + Text.count(replaced, "item") + " of the same id" : "")
        + (skipped > 0 ? "; skipped " + Text.count(skipped, noun) : "")
        + ".";
  }

  int exitStatus() {
    return skipped == 0 ? 0 : 1;
  }
}
