package akin.cli;

import akin.cli.files.Row;
import akin.cli.output.Progress;
import akin.cli.output.Text;
import akin.v1.Item;
import akin.v1.UpsertItemsResponse;
import com.google.common.collect.Iterators;
import io.grpc.StatusException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Stores items with a progress bar, and accounts for each one. */
final class Upload {
  private final Client client;
  private final String collection;
  private final Progress progress;

  /** Where each item came from that is sent and not yet acknowledged. */
  private final List<String> places = new ArrayList<>();

  private long stored;
  private long replaced;
  private long skipped;

  Upload(Client client, String collection, Progress progress) {
    this.client = client;
    this.collection = collection;
    this.progress = progress;
  }

  /** Stores the rows that are valid, and names the others. */
  void send(Iterator<Row> rows) throws StatusException, InterruptedException {
    try {
      client.upsert(
          collection,
          Iterators.concat(Iterators.transform(rows, row -> read(row).iterator())),
          this::account);
    } catch (StatusException | UncheckedIOException e) {
      progress.note(
          "Stopped with at least %s stored. It is safe to run the command again."
              .formatted(Text.count(stored, "item")));
      throw e;
    }
  }

  private List<Item> read(Row row) {
    try {
      Item item = row.content().read();
      places.add(row.place());
      return List.of(item);
    } catch (IOException e) {
      skip(Text.describe(e));
    } catch (IllegalArgumentException e) {
      skip(row.place() + ": " + e.getMessage());
    }
    return List.of();
  }

  private void account(List<Item> batch, UpsertItemsResponse response) {
    stored += response.getStoredCount();
    replaced += response.getReplacedCount();
    progress.advance(response.getStoredCount());
    response
        .getRejectionsList()
        .forEach(
            rejection -> skip(places.get(rejection.getIndex()) + ": " + rejection.getReason()));
    places.subList(0, batch.size()).clear();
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
