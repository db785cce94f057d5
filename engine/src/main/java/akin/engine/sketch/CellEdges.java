package akin.engine.sketch;

import static akin.engine.kernel.CellGrid.CELLS;
import static akin.engine.kernel.Layouts.FLOAT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** What a query needs to know of the cells: a record of floats for each coordinate. */
record CellEdges(MemorySegment floats) {
  /** Where a record has the floor of each cell, and the ceiling of each. */
  static final int FLOORS = 0;

  static final int CEILINGS = CELLS;

  /** Where it has the keys of as many rows, which show a query the scale of its distances. */
  static final int PILOTS = 2 * CELLS;

  /** Where it has the lowest floor, and then the highest ceiling. */
  static final int RANGE = 3 * CELLS;

  static final int RECORD = RANGE + 2;

  static CellEdges of(Partition[] partitions, float[][] sample, Arena arena) {
    MemorySegment floats = arena.allocate(offset(partitions.length, 0), 64);
    float[] record = new float[RECORD];
    for (int j = 0; j < partitions.length; j++) {
      record[RANGE] = Float.POSITIVE_INFINITY;
      record[RANGE + 1] = Float.NEGATIVE_INFINITY;
      for (int cell = 0; cell < CELLS; cell++) {
        record[FLOORS + cell] = partitions[j].floor(cell);
        record[CEILINGS + cell] = partitions[j].ceiling(cell);
        float pilot = sample[cell * sample.length / CELLS][j];
        record[PILOTS + cell] = Float.isFinite(pilot) ? pilot : 0;
        record[RANGE] = Math.min(record[RANGE], record[FLOORS + cell]);
        record[RANGE + 1] = Math.max(record[RANGE + 1], record[CEILINGS + cell]);
      }
      MemorySegment.copy(record, 0, floats, FLOAT, offset(j, 0), RECORD);
    }
    return new CellEdges(floats);
  }

  int coordinates() {
    return (int) (floats.byteSize() / Float.BYTES / RECORD);
  }

  float get(int coordinate, int field) {
    return floats.get(FLOAT, offset(coordinate, field));
  }

  static long offset(int coordinate, int field) {
    return Float.BYTES * ((long) RECORD * coordinate + field);
  }
}
