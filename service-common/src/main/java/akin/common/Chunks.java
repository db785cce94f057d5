package akin.common;

import com.google.protobuf.MessageLite;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToLongFunction;

/** Cuts sequences by bytes, so that no message or log entry outgrows its receiver. */
public final class Chunks {
  /** A field's tag and length. */
  private static final int FRAMING = 4;

  private Chunks() {}

  private static <T> List<T> take(Iterator<T> values, long limit, ToLongFunction<T> bytes) {
    List<T> chunk = new ArrayList<>();
    for (long size = 0; size < Limits.CHUNK_BYTES && chunk.size() < limit && values.hasNext(); ) {
      chunk.add(values.next());
      size += FRAMING + bytes.applyAsLong(chunk.getLast());
    }
    return chunk;
  }

  /** Takes up to {@code limit} messages, stopping once they fill a chunk. Takes one of any size. */
  public static <T extends MessageLite> List<T> take(Iterator<T> messages, long limit) {
    return take(messages, limit, MessageLite::getSerializedSize);
  }

  /** Takes the next chunk, which is empty only if nothing is left. */
  public static <T> List<T> take(Iterator<T> values, ToLongFunction<T> bytes) {
    return take(values, Long.MAX_VALUE, bytes);
  }

  /** Cuts a list into chunks. An empty list has none. */
  public static <T> List<List<T>> split(List<T> values, ToLongFunction<T> bytes) {
    List<List<T>> chunks = new ArrayList<>();
    for (Iterator<T> rest = values.iterator(); rest.hasNext(); ) {
      chunks.add(take(rest, bytes));
    }
    return chunks;
  }
}
