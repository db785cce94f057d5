package akin.engine.filter;

import static akin.engine.kernel.NibbleColumns.ABSENT;
import static akin.engine.kernel.NibbleColumns.BLOCK;

import akin.engine.kernel.Boxes;
import com.google.common.primitives.Ints;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Fills {@link Blocks} in order. What it has written stays true, so others may read meanwhile. */
final class BlockWriter {
  final Blocks blocks;
  private final Codebook codebook;
  private final byte[] codes;
  private final List<Integer> strays = new ArrayList<>();
  private int count;
  private double squaredSpread;

  BlockWriter(Arena arena, int rows, Codebook codebook) {
    this.blocks = Blocks.allocate(arena, rows, codebook);
    this.codebook = codebook;
    this.codes = new byte[codebook.sievedWidth];
  }

  /** Adds the next block: up to 64 records, each with its class. */
  void add(RowCodes records, int[] indexes, byte[] classes) {
    byte[] low = new byte[Boxes.COORDINATES];
    byte[] high = new byte[Boxes.COORDINATES];
    Arrays.fill(low, Byte.MAX_VALUE);
    Arrays.fill(high, Byte.MIN_VALUE);
    float pad = 0;
    int[] sums = new int[codebook.leadingWidth];
    int[] squares = new int[codebook.leadingWidth];
    for (int i = 0; i < indexes.length; i++) {
      records.copyCodes(indexes[i], codes);
      accumulate(sums, squares);
      if (classes[i] == ABSENT) {
        strays.add(count * BLOCK + i);
        continue;
      }
      widen(low, high);
      pad = Math.max(pad, records.error(indexes[i]));
      codebook.toLevels(codes, codes.length);
      blocks.nibbles().set(count * BLOCK + i, classes[i], codes, codes.length);
    }
    blocks.blockBoxes().cover(count, true, low, high, pad);
    blocks.tileBoxes().cover(count / Blocks.TILE, count % Blocks.TILE == 0, low, high, pad);
    setCentre(sums, squares, indexes.length);
    count++;
  }

  private void accumulate(int[] sums, int[] squares) {
    for (int j = 0; j < sums.length; j++) {
      sums[j] += codes[j];
      squares[j] += codes[j] * codes[j];
    }
  }

  private void widen(byte[] low, byte[] high) {
    for (int j = 0; j < low.length; j++) {
      low[j] = (byte) Math.min(low[j], codes[j]);
      high[j] = (byte) Math.max(high[j], codes[j]);
    }
  }

  private void setCentre(int[] sums, int[] squares, double rows) {
    for (int j = 0; j < sums.length; j++) {
      double mean = sums[j] / rows;
      codes[j] = (byte) Math.round(mean);
      squaredSpread += (squares[j] / rows - mean * mean) * codebook.steps[j] * codebook.steps[j];
    }
    codebook.toLevels(codes, sums.length);
    blocks.centres().set(count, Blocks.CENTRE, codes, sums.length);
  }

  /** Returns the slots of the rows that only their records describe. */
  int[] strays() {
    return Ints.toArray(strays);
  }

  /** Returns the mean squared distance from a row to its block's centre. */
  double squaredSpread() {
    return squaredSpread / Math.max(1, count);
  }
}
