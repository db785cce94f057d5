package akin.engine.distance.edit;

import akin.engine.distance.Bound;
import akin.engine.distance.Probe;
import akin.engine.value.Values;
import java.util.List;

/** The edit distance from one query, with the bounds from lengths and from counts of symbols. */
final class EditProbe implements Probe {
  private final int length;
  private final Alphabet alphabet;
  private final Myers myers;
  private final CodePoints text = new CodePoints();

  /** How often the query has each symbol. */
  private final int[] counts;

  /** Takes the query's code points over. */
  EditProbe(int[] query) {
    length = query.length;
    alphabet = new Alphabet(query);
    alphabet.translate(query, length);
    myers = new Myers(query, alphabet.size());
    counts = new int[alphabet.size()];
    for (int symbol : query) {
      counts[symbol]++;
    }
  }

  @Override
  public double distanceTo(Values values, int row) {
    return distanceWithin(values, row, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distanceWithin(Values values, int row, double limit) {
    int rowLength = read(values, row);
    return myers.distance(text.points(), rowLength, (int) limit);
  }

  @Override
  public List<Bound> bounds() {
    Bound lengths =
        new Bound(
            "length",
            5 + length / 16.0,
            (values, row, _) -> Math.abs(length - CodePoints.count(values, row)));
    // For a query of one machine word, counting costs as much as the distance.
    return length <= Long.SIZE
        ? List.of(lengths)
        : List.of(lengths, new Bound("counts", 2.0 * length, (values, row, _) -> bag(values, row)));
  }

  /** Each symbol of the longer string that has no partner in the other takes an edit. */
  private int bag(Values values, int row) {
    int rowLength = read(values, row);
    int[] symbols = text.points();
    int paired = 0;
    for (int i = 0; i < rowLength; i++) {
      paired += -counts[symbols[i]]-- >>> 31;
    }
    for (int i = 0; i < rowLength; i++) {
      counts[symbols[i]]++;
    }
    return Math.max(length, rowLength) - paired;
  }

  private int read(Values values, int row) {
    int rowLength = text.read(values, row);
    alphabet.translate(text.points(), rowLength);
    return rowLength;
  }
}
