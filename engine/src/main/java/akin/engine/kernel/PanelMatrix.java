package akin.engine.kernel;

import static akin.engine.kernel.Layouts.FLOAT;
import static akin.engine.kernel.Species.FLOATS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;

/** A float matrix laid out for multiplying: panels of 64 outputs, each stored input by input. */
public final class PanelMatrix {
  public static final int PANEL = 64;

  private final int inputs;
  private final MemorySegment cells;

  private PanelMatrix(int inputs, MemorySegment cells) {
    this.inputs = inputs;
    this.cells = cells;
  }

  /** Allocates a matrix of zeros. */
  public static PanelMatrix allocate(Arena arena, int inputs, int outputs) {
    return new PanelMatrix(
        inputs, arena.allocate(4L * inputs * Layouts.roundUp(outputs, PANEL), 64));
  }

  public MemorySegment bytes() {
    return cells;
  }

  /** Sets the weight of each input in one output. */
  public void setOutput(int output, float[] weights) {
    for (int input = 0; input < inputs; input++) {
      cells.setAtIndex(
          FLOAT,
          ((long) (output / PANEL) * inputs + input) * PANEL + output % PANEL,
          weights[input]);
    }
  }

  /** Multiplies {@code in} by the matrix and returns {@code outputs} values, padded to a panel. */
  public float[] apply(float[] in, int outputs) {
    float[] out = new float[Layouts.roundUp(outputs, PANEL)];
    for (int first = 0; first < outputs; first += 4 * FLOATS.length()) {
      applyToFourVectors(in, out, first);
    }
    return out;
  }

  private void applyToFourVectors(float[] in, float[] out, int first) {
    int step = FLOATS.vectorByteSize();
    long start = 4 * ((long) (first / PANEL) * inputs * PANEL + first % PANEL);
    MemorySegment matrix = cells;
    FloatVector a = FloatVector.zero(FLOATS);
    FloatVector b = a;
    FloatVector c = a;
    FloatVector d = a;
    for (int i = 0; i < inputs; i++) {
      long at = start + 4L * PANEL * i;
      FloatVector x = FloatVector.broadcast(FLOATS, in[i]);
      a = a.add(x.mul(FloatVector.fromMemorySegment(FLOATS, matrix, at, LITTLE_ENDIAN)));
      b = b.add(x.mul(FloatVector.fromMemorySegment(FLOATS, matrix, at + step, LITTLE_ENDIAN)));
      c =
          c.add(
              x.mul(FloatVector.fromMemorySegment(FLOATS, matrix, at + 2L * step, LITTLE_ENDIAN)));
      d =
          d.add(
              x.mul(FloatVector.fromMemorySegment(FLOATS, matrix, at + 3L * step, LITTLE_ENDIAN)));
    }
    a.intoArray(out, first);
    b.intoArray(out, first + FLOATS.length());
    c.intoArray(out, first + 2 * FLOATS.length());
    d.intoArray(out, first + 3 * FLOATS.length());
  }
}
