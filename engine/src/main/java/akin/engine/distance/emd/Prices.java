package akin.engine.distance.emd;

import akin.engine.distance.emd.Shipment.Side;
import akin.engine.kernel.Layouts;
import akin.engine.kernel.RowMixes;

/** Bounds the cost of a shipment by a good solution of its dual problem. */
final class Prices {
  /*
   * Give each bin a price, so that no move gains more than it costs. The gain of the whole shipment is
   * then a lower bound. Good prices come from a few rounds of Sinkhorn's scaling (Cuturi, NIPS 2013)
   * at a falling temperature. They are only a guess: the last step sets each price on one side to the
   * highest that the other side allows, and so the bound holds whatever the scaling did.
   */

  /** The first temperature, in units of the largest cost. Each further level halves it. */
  private static final double HEAT = 0.125;

  private static final int LEVELS = 3;

  /** What depends only on the ground, in units of its largest cost. */
  static final class Tables {
    private final float[][] costs;
    private final float[][][] affinities;

    Tables(Ground ground) {
      int width = Layouts.roundUp(ground.dimension, RowMixes.PANEL);
      costs = new float[ground.dimension][width];
      affinities = new float[LEVELS][ground.dimension][width];
      for (int i = 0; i < ground.dimension; i++) {
        for (int j = 0; j < ground.dimension; j++) {
          costs[i][j] = Math.abs((float) (ground.costs[i][j] / ground.largest));
          double affinity = StrictMath.exp(-costs[i][j] / HEAT);
          for (float[][] level : affinities) {
            level[i][j] = (float) affinity;
            affinity *= affinity;
          }
        }
      }
    }
  }

  private final Ground ground;
  private final Tables tables;
  private final double slack;
  private final float[] supplies;
  private final float[] demands;

  /** For the bins of one side: their scaling factors, and later their prices. */
  private final float[] factors;

  private final float[] mix;

  Prices(Ground ground, Tables tables) {
    this.ground = ground;
    this.tables = tables;
    slack = 0x1p-21 * ground.largest + ground.roundoff();
    supplies = new float[ground.dimension];
    demands = new float[ground.dimension];
    factors = new float[ground.dimension];
    mix = new float[tables.costs[0].length];
  }

  double bound(Shipment shipment) {
    Side sources = shipment.sources;
    Side sinks = shipment.sinks;
    shares(sources, shipment.units, supplies);
    shares(sinks, shipment.units, demands);
    System.arraycopy(demands, 0, factors, 0, sinks.count);
    for (int level = 0; level < LEVELS; level++) {
      for (int j = 0; level > 0 && j < sinks.count; j++) {
        factors[j] *= factors[j] / demands[j]; // The same price at half the temperature.
      }
      scale(tables.affinities[level], sinks, sources, supplies);
      scale(tables.affinities[level], sources, sinks, demands);
    }
    toPrices(sinks.count);
    return Math.max(0, gain(sources, sinks) / shipment.units * ground.largest - slack);
  }

  private static void shares(Side side, double units, float[] shares) {
    float unit = (float) (1 / units);
    for (int k = 0; k < side.count; k++) {
      shares[k] = unit * (float) side.amounts[k];
    }
  }

  private void scale(float[][] affinities, Side from, Side to, float[] shares) {
    RowMixes.sum(affinities, from.bins, factors, from.count, mix);
    for (int k = 0; k < to.count; k++) {
      factors[k] = shares[k] / mix[to.bins[k]];
    }
  }

  /** A float's bits serve as its logarithm, and give a finite price even after an overflow. */
  private void toPrices(int count) {
    float step = (float) (Math.scalb(HEAT, 1 - LEVELS) * Math.log(2) * 0x1p-23);
    for (int j = 0; j < count; j++) {
      int bits = Float.floatToRawIntBits(factors[j] / demands[j]) & Integer.MAX_VALUE;
      factors[j] = step * (float) (Integer.MAX_VALUE - bits);
    }
  }

  private double gain(Side sources, Side sinks) {
    RowMixes.least(tables.costs, sinks.bins, factors, sinks.count, mix);
    int top = 0;
    for (int i = 0; i < sources.count; i++) {
      top = Math.max(top, Float.floatToRawIntBits(mix[sources.bins[i]]));
    }
    double gain = 0;
    for (int i = 0; i < sources.count; i++) {
      factors[i] = Float.intBitsToFloat(top) - mix[sources.bins[i]];
      gain -= (double) sources.amounts[i] * factors[i];
    }
    RowMixes.least(tables.costs, sources.bins, factors, sources.count, mix);
    for (int j = 0; j < sinks.count; j++) {
      gain += (double) sinks.amounts[j] * mix[sinks.bins[j]];
    }
    return gain;
  }
}
