package akin.engine.kernel;

import static akin.engine.kernel.Species.FLOATS;
import static akin.engine.kernel.Species.INTS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/**
 * A matrix laid out for multiplying: panels of 64 outputs, each stored input by input. Weights are
 * 16-bit multiples of one power of two, since a single product waits for memory, not arithmetic. An
 * int holds an output of a panel's first half in its low bits, and one of the second above it.
 */
public record PanelMatrix(int inputs, float unit, MemorySegment cells) {
  public static final int PANEL = 64;

  private static final int HALF = PANEL / 2;
  private static final int ROW_BYTES = Short.BYTES * PANEL;

  /**
   * Takes the weights of the first of {@code room} outputs, and rounds them in place to what the
   * matrix holds. The other outputs are zero.
   */
  public static PanelMatrix rounding(List<float[]> outputs, int inputs, int room, Arena arena) {
    int largest = Float.floatToRawIntBits(0x1p-64f);
    for (float[] weights : outputs) {
      for (float weight : weights) {
        largest = Math.max(largest, Float.floatToRawIntBits(Math.abs(weight)));
      }
    }
    float unit = Math.scalb(1f, Math.getExponent(1.001f * Float.intBitsToFloat(largest)) - 14);
    long panels = Math.ceilDiv(room, PANEL);
    MemorySegment cells = arena.allocate(panels * inputs * ROW_BYTES, 64);
    for (int output = 0; output < outputs.size(); output++) {
      float[] weights = outputs.get(output);
      long start = start(output, inputs) + output % PANEL / HALF * 2L;
      for (int input = 0; input < inputs; input++) {
        short cell = (short) Math.round(weights[input] / unit);
        cells.set(Layouts.SHORT, start + (long) ROW_BYTES * input, cell);
        weights[input] = cell * unit;
      }
    }
    return new PanelMatrix(inputs, unit, cells);
  }

  private static long start(int output, int inputs) {
    return (long) (output / PANEL) * inputs * ROW_BYTES + 4L * (output % HALF);
  }

  /** Multiplies {@code in} by the matrix and returns {@code outputs} values, padded to a panel. */
  public float[] apply(float[] in, int outputs) {
    float[] out = new float[Layouts.roundUp(outputs, PANEL)];
    for (int panel = 0; panel < outputs; panel += PANEL) {
      for (int first = panel; first < panel + HALF; first += 2 * FLOATS.length()) {
        fourVectors(in, out, first);
      }
    }
    return out;
  }

  private void fourVectors(float[] in, float[] out, int first) {
    long start = start(first, inputs);
    MemorySegment matrix = cells;
    FloatVector a = FloatVector.zero(FLOATS);
    FloatVector b = a;
    FloatVector c = a;
    FloatVector d = a;
    for (int i = 0; i < inputs; i++) {
      long at = start + (long) ROW_BYTES * i;
      FloatVector x = FloatVector.broadcast(FLOATS, in[i]);
      IntVector left = IntVector.fromMemorySegment(INTS, matrix, at, LITTLE_ENDIAN);
      IntVector right =
          IntVector.fromMemorySegment(INTS, matrix, at + INTS.vectorByteSize(), LITTLE_ENDIAN);
      a = a.add(x.mul(left.lanewise(LSHL, 16).convert(I2F, 0)));
      b = b.add(x.mul(right.lanewise(LSHL, 16).convert(I2F, 0)));
      c = c.add(x.mul(left.and(0xffff0000).convert(I2F, 0)));
      d = d.add(x.mul(right.and(0xffff0000).convert(I2F, 0)));
    }
    float scale = unit * 0x1p-16f;
    a.mul(scale).intoArray(out, first);
    b.mul(scale).intoArray(out, first + FLOATS.length());
    c.mul(scale).intoArray(out, first + HALF);
    d.mul(scale).intoArray(out, first + HALF + FLOATS.length());
  }
}
