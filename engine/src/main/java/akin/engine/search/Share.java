package akin.engine.search;

/** One of the parts into which a search is cut, for as many threads. Each item is in one part. */
public record Share(int part, int parts) {
  public static final Share ALL = new Share(0, 1);

  /** What cannot be cut goes to the first part. */
  public boolean isFirst() {
    return part == 0;
  }
}
