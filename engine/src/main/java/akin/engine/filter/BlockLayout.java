package akin.engine.filter;

import static akin.engine.kernel.NibbleSieve.ROWS;

import akin.engine.kernel.NibbleSieve;

/**
 * Where things lie in a block of 64 rows: first the 4-bit codes, as {@link NibbleSieve} wants them,
 * then for each row its 8-bit codes, their error (a float) and its row number (an int).
 */
record BlockLayout(int width) {
  int bytes() {
    return codesOffset(ROWS);
  }

  int codesOffset(int slot) {
    return NibbleSieve.blockBytes(width) + slot * rowBytes();
  }

  int rowBytes() {
    return width + 8;
  }

  /** Counted from the row's codes. */
  int errorOffset() {
    return width;
  }

  /** Counted from the row's codes. */
  int rowOffset() {
    return width + 4;
  }
}
