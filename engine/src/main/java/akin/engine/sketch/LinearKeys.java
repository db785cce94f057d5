package akin.engine.sketch;

import static akin.engine.kernel.Layouts.DOUBLE;
import static akin.engine.kernel.Layouts.FLOAT;

import akin.engine.file.Sections;
import akin.engine.kernel.FloatBounds;
import akin.engine.kernel.KeyBlocks;
import akin.engine.kernel.Layouts;
import akin.engine.value.Value;
import akin.engine.value.Values;
import com.google.common.primitives.Floats;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * A sketch of vectors by a few linear functions of each, kept as floats. A {@link KeyForm}, which
 * may change with each query, turns the difference of two keys into a bound.
 */
public final class LinearKeys implements Sketch {
  /*
   * Each key is stored with its radius, the length of the placed vector. All errors are at most a
   * multiple of the sum of the two radii, so an outlier loosens only its own bound.
   */

  /** Below this radius, squares are finite. A vector beyond it is bounded by 0. */
  private static final double MAX_RADIUS = 1e15;

  /** Covers what underflows. Ordinary radii are 1. */
  private static final double LEAST_SLACK = 1e-18;

  private final String name;
  private final int prefix;
  private final BiFunction<Values, Origin, List<float[]>> fit;
  private final KeyForm.Maker form;

  private LinearKeys(
      String name, int prefix, BiFunction<Values, Origin, List<float[]>> fit, KeyForm.Maker form) {
    this.name = name;
    this.prefix = prefix;
    this.fit = fit;
    this.form = form;
  }

  /** Bounds a distance by the first coordinates. */
  public static LinearKeys prefix(int length, KeyForm.Maker form) {
    return new LinearKeys("prefix-" + length, length, (_, _) -> List.of(), form);
  }

  /** Bounds a distance by the mean, times the root of the dimension. */
  public static LinearKeys mean(int dimension, KeyForm.Maker form) {
    float[] axis = new float[dimension];
    Arrays.fill(axis, (float) (1 / Math.sqrt(dimension)));
    return new LinearKeys("mean", 0, (_, _) -> List.of(axis), form);
  }

  /** Bounds a distance by the leading KLT coordinates of a column's rows. */
  public static LinearKeys klt(int length, KeyForm.Maker form) {
    return new LinearKeys(
        "klt-" + length, 0, (values, origin) -> Axes.klt(values, origin, length), form);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Map<String, MemorySegment> build(Values values, Arena arena) {
    Origin origin = Origin.of(values);
    List<float[]> fitted = fit.apply(values, origin);
    MemorySegment rows = arena.allocateFrom(FLOAT, Floats.concat(fitted.toArray(float[][]::new)));
    Axes axes = axes(rows, values, Klt.stretch(fitted));
    KeyBlocks keys = KeyBlocks.allocate(arena, values.rows(), axes.length());
    for (int row = 0; row < values.rows(); row++) {
      double[] point = origin.place(values.floats(row));
      double radius = Origin.length(point);
      if (radius < MAX_RADIUS) {
        keys.set(row, axes.apply(point), radius);
      } else {
        keys.set(row, new double[axes.length()], Double.POSITIVE_INFINITY);
      }
    }
    return Map.of(
        "origin", origin.write(arena),
        "axes", rows,
        "stretch", arena.allocateFrom(DOUBLE, axes.stretch()),
        "keys", keys.floats());
  }

  private Axes axes(MemorySegment rows, Values values, double stretch) {
    int count = (int) (rows.byteSize() / values.width());
    return new Axes(prefix + count, Values.fixed(rows, count, values.width()), stretch);
  }

  @Override
  public RowBounds bounds(Sections sections, Values values, Value query) {
    Origin origin = Origin.read(sections.get("origin"));
    Axes axes = axes(sections.get("axes"), values, sections.get("stretch").get(DOUBLE, 0));
    double[] point = origin.place(query.floats());
    double radius = Origin.length(point);
    if (radius >= MAX_RADIUS || axes.length() == 0) {
      return (bounds, _) -> Arrays.fill(bounds, 0, values.rows(), 0);
    }
    KeyForm reduced = form.make(axes, values);
    double norm = reduced.norm(axes.length());
    double[] key = axes.apply(point);
    List<KeyBlocks.Band> bands = reduced.bands(1 / norm, key);
    // With m keys, each coordinate of F key takes up to m roundings, and so does the sum of
    // squares.
    double factor = reduced.gain() * norm;
    double perRadius =
        (2 * key.length + 16) * 0x1p-24 * axes.stretch() + 1.001 * reduced.roundoff() / factor;
    float slack = (float) (perRadius * radius + LEAST_SLACK);
    KeyBlocks keys = new KeyBlocks(sections.get("keys"), key.length);
    return (bounds, work) -> {
      keys.measure(bands, (float) perRadius, slack, bounds, values.rows());
      int end = Layouts.roundUp(values.rows(), Long.SIZE);
      FloatBounds.scale(bounds, 0, end, false, factor / origin.scale(), 0);
      work.siftedBytes += keys.floats().byteSize();
    };
  }
}
