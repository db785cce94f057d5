package akin.engine.filter;

import static akin.engine.kernel.NibbleSieve.ALLOWANCE_UNIT;
import static akin.engine.kernel.NibbleSieve.MAX_ALLOWANCE;

import akin.engine.kernel.ByteScores;
import akin.engine.kernel.Layouts;
import akin.engine.kernel.NibbleColumns;
import akin.engine.kernel.NibbleTables;
import akin.engine.search.Share;

/**
 * How close each block's centre is to a query, as a score from 0 to 255 that falls with the squared
 * distance. It orders the search, and bounds nothing.
 */
final class Closeness {
  /**
   * Scores reach 0 at this many times the squared spread of a block, unless too few are that near.
   */
  private static final double USUAL_RANGE = 6;

  private static final int MAX_WIDENINGS = 3;

  /** A search needs at least this score to start from, to have steps left below it. */
  private static final int LEAST_BEST = 96;

  private static final byte[] ALLOWANCES = new byte[NibbleColumns.LEVELS];

  static {
    ALLOWANCES[Blocks.CENTRE] = (byte) MAX_ALLOWANCE;
  }

  private final byte[] scores;
  private double range;
  private int best;

  /** Scores the tiles of a share; the others score 0. */
  Closeness(FilterIndex index, CodedQuery query, Share share, Workspace workspace) {
    scores = new byte[Layouts.roundUp(index.blockCount(), Blocks.TILE)];
    range = USUAL_RANGE * Math.max(1e-3, index.squaredSpread);
    measure(index, query.centreTables, share, workspace);
    for (int i = 0; i < MAX_WIDENINGS && best < LEAST_BEST; i++) {
      range *= 3;
      measure(index, query.centreTables, share, workspace);
    }
  }

  private void measure(FilterIndex index, NibbleTables tables, Share share, Workspace workspace) {
    tables.setScale(MAX_ALLOWANCE * ALLOWANCE_UNIT / range);
    NibbleColumns centres = index.blocks.centres();
    int tiles = scores.length / Blocks.TILE;
    for (int tile = share.part(); tile < tiles; ) {
      int count = 0;
      for (; tile < tiles && count < Blocks.TILE; tile += share.parts()) {
        workspace.blocks[count++] = tile;
      }
      workspace.sieve.start(centres, workspace.blocks, count, ALLOWANCES);
      workspace.sieve.passAll(centres, tables);
      workspace.sieve.storeAllowances(scores);
    }
    best = reachedBy(1);
  }

  /** Returns the highest score that {@code count} blocks reach. */
  int reachedBy(int count) {
    return ByteScores.reachedBy(scores, count);
  }

  /** Returns a bit for each block of a tile that has a score or more. */
  long atLeast(int tile, int score) {
    return ByteScores.atLeast(scores, tile, score);
  }

  /** Returns by how much a block's squared distance exceeds that of the closest. */
  double lag(int block) {
    return (best - Byte.toUnsignedInt(scores[block])) * range / MAX_ALLOWANCE;
  }

  /** Returns the least score of the blocks that lag by no more than this. */
  int scoreWithin(double lag) {
    return (int) Math.max(0, Math.ceil(best - lag * MAX_ALLOWANCE / range));
  }
}
