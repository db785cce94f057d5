package akin.engine.sketch;

import static akin.engine.kernel.Layouts.DOUBLE;

import akin.engine.value.Values;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Moves vectors to where float keys are accurate: around zero, with lengths near 1. It is made of
 * medians, so outliers do not shift it.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Origin(double[] centre, double scale) {
  private static final int SAMPLE = 255;

  static Origin of(Values values) {
    float[][] rows = Sample.of(values, SAMPLE).map(row -> row).toArray(float[][]::new);
    double[] centre = new double[values.dimension()];
    for (int j = 0; j < centre.length; j++) {
      float[] column = Sample.column(rows, j);
      Arrays.sort(column);
      centre[j] = column[column.length / 2];
    }
    double[] lengths =
        Arrays.stream(rows)
            .mapToDouble(row -> length(new Origin(centre, 1).place(row)))
            .filter(length -> length > 0)
            .sorted()
            .toArray();
    return new Origin(centre, lengths.length > 0 ? 1 / lengths[lengths.length / 2] : 1);
  }

  double[] place(float[] vector) {
    double[] point = new double[vector.length];
    for (int j = 0; j < point.length; j++) {
      point[j] = (vector[j] - centre[j]) * scale;
    }
    return point;
  }

  static double length(double[] point) {
    double squares = 0;
    for (double coordinate : point) {
      squares += coordinate * coordinate;
    }
    return Math.sqrt(squares);
  }

  MemorySegment write(Arena arena) {
    double[] values = Arrays.copyOf(centre, centre.length + 1);
    values[centre.length] = scale;
    return arena.allocateFrom(DOUBLE, values);
  }

  static Origin read(MemorySegment section) {
    double[] values = section.toArray(DOUBLE);
    return new Origin(Arrays.copyOf(values, values.length - 1), values[values.length - 1]);
  }
}
