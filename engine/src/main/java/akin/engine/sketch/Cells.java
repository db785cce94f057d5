package akin.engine.sketch;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.file.Sections;
import akin.engine.kernel.CellGrid;
import akin.engine.value.Value;
import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;

/**
 * A sketch for any distance that a norm of the differences between keys bounds. It takes half a
 * byte for each coordinate of a row's key.
 */
public final class Cells implements Sketch {
  /*
   * A VA-file (Weber, Schek and Blott, VLDB 1998). Each coordinate has 16 cells, a row stores which
   * ones its key lies in, and no key is nearer to a query than its cells are. A cell records the
   * least and greatest key that it was really given, so cells that fit badly are slow, not wrong.
   */
  private static final int SAMPLE = 1024;
  private static final int MAX_SAMPLE_FLOATS = 1 << 22;

  private final String name;
  private final Function<Value, float[]> key;
  private final Function<Value, Region> region;

  /**
   * Defines the sketch.
   *
   * @param name see {@link Sketch#name}; it stands for the key function
   * @param key gives every row's key the same length. Each coordinate may have been rounded to
   *     float once, even to infinity.
   * @param region gives a query's region, of that length
   */
  public Cells(String name, Function<Value, float[]> key, Function<Value, Region> region) {
    this.name = name;
    this.key = key;
    this.region = region;
  }

  /** Returns cells over the coordinates of vectors, which all such distances share. */
  public static Cells ofCoordinates(Function<float[], Region> region) {
    return new Cells("cells", Value::floats, query -> region.apply(query.floats()));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Map<String, MemorySegment> build(Values values, Arena arena) {
    int length = key.apply(values.value(0)).length;
    Sample sample = Sample.of(values, Math.min(SAMPLE, MAX_SAMPLE_FLOATS / (length + 1)));
    float[][] keys = new float[sample.size()][];
    Arrays.setAll(keys, i -> keyOf(values, sample.row(i), length));
    Partition[] partitions = new Partition[length];
    Arrays.setAll(partitions, j -> new Partition(Sample.column(keys, j)));

    CellGrid grid = CellGrid.allocate(arena, values.rows(), length);
    byte[] codes = grid.newCodes();
    for (int row = 0; row < values.rows(); row++) {
      float[] coordinates = keyOf(values, row, length);
      for (int j = 0; j < length; j++) {
        codes[j] = partitions[j].add(coordinates[j]);
      }
      grid.set(row, codes);
    }
    return Map.of("codes", grid.bytes(), "edges", CellEdges.of(partitions, keys, arena).floats());
  }

  private float[] keyOf(Values values, int row, int length) {
    float[] found = key.apply(values.value(row));
    checkArgument(
        found.length == length,
        "the keys of sketch %s must have one length, but have %s and %s",
        name,
        length,
        found.length);
    return found;
  }

  @Override
  public RowBounds bounds(Sections sections, Values values, Value query) {
    CellEdges edges = new CellEdges(sections.get("edges"));
    Region around = region.apply(query);
    int length = edges.coordinates();
    checkArgument(
        around.low().length == length
            && around.high().length == length
            && around.weights().length == length,
        "a region of sketch %s needs %s lows, highs and weights, one for each coordinate of a key",
        name,
        length);
    CellGrid grid = new CellGrid(sections.get("codes"), values.rows(), length);
    return new CellBounds(grid, new CellCosts(edges, around));
  }
}
