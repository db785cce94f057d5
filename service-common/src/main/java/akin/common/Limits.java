package akin.common;

import akin.internal.v1.ItemRecord;

/** The limits on input and on messages. {@code docs/api.md} states them for users. */
public final class Limits {
  private static final int MIB = 1 << 20;

  public static final int ID_BYTES = 4096;
  public static final int ITEM_BYTES = MIB;
  public static final int ITEMS_PER_REQUEST = 10_000;
  public static final int MEDIA_BYTES = 64 * MIB;
  public static final long UPLOAD_BYTES = 64L << 30;
  public static final int REQUEST_BYTES = 80 * MIB;
  public static final int FEATURES = 64;
  public static final int SHARDS = 256;
  public static final int ATTRIBUTE_NAME_BYTES = 256;

  /** The pairs of a name and a type that one collection's items may have. */
  public static final int ATTRIBUTES = 1024;

  /** The parts of one feature in a query's example. Each costs about as much as a query. */
  public static final int QUERY_PARTS = 1024;

  /** Of a stored item's extracted parts, so many stand for it as an example. */
  public static final int STORED_EXAMPLE_PARTS = 64;

  /** An approximate answer is one round, and comes from each node in one message. */
  public static final int APPROXIMATE_K = 10_000;

  /** That message, with ids of the greatest length. */
  public static final int RUN_BYTES = 48 * MIB;

  /** A schema travels in one log entry and one reply, and both are capped at 4 MiB. */
  public static final int SCHEMA_BYTES = 3 * MIB;

  /** Replies and log entries are cut once they reach this size. */
  public static final int CHUNK_BYTES = MIB;

  private Limits() {}

  /** Returns an item, or fails with INVALID_ARGUMENT if it is too large. */
  public static ItemRecord checkSize(ItemRecord item) {
    if (item.getSerializedSize() > ITEM_BYTES) {
      throw Errors.invalid(
          "its features, attributes and thumbnail have %d bytes; the limit is %d MiB",
          item.getSerializedSize(), ITEM_BYTES >> 20);
    }
    return item;
  }
}
