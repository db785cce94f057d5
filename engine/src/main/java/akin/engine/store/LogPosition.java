package akin.engine.store;

/** An entry of the caller's write-ahead log. */
public record LogPosition(long term, long index) {
  /** Before the first entry. */
  public static final LogPosition START = new LogPosition(0, -1);
}
