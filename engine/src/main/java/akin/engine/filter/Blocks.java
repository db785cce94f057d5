package akin.engine.filter;

import static akin.engine.kernel.NibbleColumns.ABSENT;
import static akin.engine.kernel.NibbleColumns.BLOCK;

import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import akin.engine.kernel.Boxes;
import akin.engine.kernel.NibbleColumns;
import java.io.IOException;
import java.lang.foreign.Arena;

/**
 * What is kept of rows in blocks of 64, and of blocks in tiles of 64. A row's place is its slot.
 *
 * @param nibbles the 4-bit codes of the rows; strays are absent
 * @param centres the 4-bit codes of each block's mean, in the leading coordinates
 */
record Blocks(NibbleColumns nibbles, NibbleColumns centres, Boxes blockBoxes, Boxes tileBoxes) {
  static final int TILE = 64;

  /** The class of every centre. */
  static final int CENTRE = ABSENT + 1;

  static Blocks allocate(Arena arena, int rows, Codebook codebook) {
    int blocks = Math.ceilDiv(rows, BLOCK);
    int tiles = Math.ceilDiv(blocks, TILE);
    return new Blocks(
        NibbleColumns.allocate(arena, blocks, codebook.sievedWidth),
        NibbleColumns.allocate(arena, tiles, codebook.leadingWidth),
        Boxes.allocate(arena, blocks),
        Boxes.allocate(arena, tiles));
  }

  void write(SectionWriter out, String prefix) throws IOException {
    out.put(nibbles.bytes()).endSection(prefix + "nibbles");
    out.put(centres.bytes()).endSection(prefix + "centres");
    out.put(blockBoxes.bytes()).endSection(prefix + "blockBoxes");
    out.put(tileBoxes.bytes()).endSection(prefix + "tileBoxes");
  }

  static Blocks read(Sections sections, String prefix, Codebook codebook) {
    return new Blocks(
        NibbleColumns.of(sections.get(prefix + "nibbles"), codebook.sievedWidth),
        NibbleColumns.of(sections.get(prefix + "centres"), codebook.leadingWidth),
        new Boxes(sections.get(prefix + "blockBoxes")),
        new Boxes(sections.get(prefix + "tileBoxes")));
  }
}
