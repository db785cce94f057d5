package akin.bench;

import static com.google.common.base.Preconditions.checkState;

import akin.engine.search.Neighbor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The answers to the first queries of a pass: k pairs of a row and a distance for each. */
final class Answers {
  private static final int HIT_BYTES = Long.BYTES + Double.BYTES;

  private final int queries;
  private final int k;
  private final ByteBuffer hits;
  private int end;

  Answers(int queries, int k) {
    this.queries = queries;
    this.k = k;
    hits = ByteBuffer.allocate(queries * k * HIT_BYTES);
    // A hit that is never given reads as the row -1.
    Arrays.fill(hits.array(), (byte) -1);
  }

  synchronized void put(int query, List<Neighbor> answer) {
    if (query >= queries) {
      return;
    }
    checkState(answer.size() <= k, "query %s has more than %s hits", query, k);
    hits.position(query * k * HIT_BYTES);
    for (Neighbor hit : answer) {
      hits.putLong(Long.parseLong(hit.id().toString())).putDouble(hit.distance());
    }
    end = Math.max(end, (query + 1) * k * HIT_BYTES);
  }

  synchronized void write(Path file) throws IOException {
    Files.write(file, Arrays.copyOf(hits.array(), end));
  }
}
