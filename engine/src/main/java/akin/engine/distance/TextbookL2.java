package akin.engine.distance;

import static com.google.common.base.Preconditions.checkArgument;

import akin.engine.file.Sections;
import akin.engine.kernel.FloatBounds;
import akin.engine.sketch.KeyForm;
import akin.engine.sketch.Klt;
import akin.engine.sketch.LinearKeys;
import akin.engine.sketch.RowBounds;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;
import com.google.common.primitives.Ints;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;

/**
 * The Euclidean distance behind one of the classic filters, for teaching and comparison. It offers
 * the planner nothing else, so that filter is what runs.
 */
public final class TextbookL2 implements VectorDistance {
  private static final KeyForm.Maker EUCLIDEAN = (axes, _) -> KeyForm.euclidean(axes);

  private final L2 l2 = new L2();
  private final Sketch filter;

  private TextbookL2(Sketch filter) {
    this.filter = filter;
  }

  /**
   * Takes "mean", "prefix:N", "l1" or "klt:N".
   *
   * @throws IllegalArgumentException for anything else
   */
  public static TextbookL2 named(String filter, int dimension) {
    if (filter.equals("mean")) {
      return new TextbookL2(LinearKeys.mean(dimension, EUCLIDEAN));
    }
    if (filter.equals("l1")) {
      return new TextbookL2(new ScaledL1());
    }
    if (filter.startsWith("prefix:")) {
      return new TextbookL2(LinearKeys.prefix(keyLength(filter, dimension), EUCLIDEAN));
    }
    checkArgument(
        filter.startsWith("klt:"),
        "unknown filter \"%s\"; use mean, prefix:N, l1 or klt:N, where N counts coordinates",
        filter);
    int length = keyLength(filter, Math.min(dimension, Klt.MAX_AXES));
    return new TextbookL2(LinearKeys.klt(length, EUCLIDEAN));
  }

  private static int keyLength(String filter, int limit) {
    Integer length = Ints.tryParse(filter.substring(filter.indexOf(':') + 1));
    if (length == null || length < 1 || length > limit) {
      throw new IllegalArgumentException(
          "the filter \"%s\" needs a whole number from 1 to %d after its colon"
              .formatted(filter, limit));
    }
    return length;
  }

  @Override
  public Probe from(float[] query) {
    return l2.from(query);
  }

  @Override
  public double cost(Values values) {
    return l2.cost(values);
  }

  @Override
  public Sketch sketch() {
    return filter;
  }

  /** The L1 distance over the root of the dimension. It reads the rows, and so stores nothing. */
  private static final class ScaledL1 implements Sketch {
    @Override
    public String name() {
      return "l1";
    }

    @Override
    public Map<String, MemorySegment> build(Values values, Arena arena) {
      return Map.of();
    }

    @Override
    public RowBounds bounds(Sections sections, Values values, Value query) {
      Probe l1 = new L1().from(query);
      int dimension = values.dimension();
      double factor = (1 - (dimension + 16) * 0x1p-51) / Math.sqrt(dimension);
      return (bounds, work) -> {
        for (int row = 0; row < values.rows(); row++) {
          bounds[row] = FloatBounds.below(factor * l1.distanceTo(values, row));
        }
        work.siftedBytes += (long) values.rows() * values.width();
      };
    }
  }
}
