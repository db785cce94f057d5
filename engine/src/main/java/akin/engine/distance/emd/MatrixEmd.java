package akin.engine.distance.emd;

import akin.engine.distance.Bound;
import akin.engine.distance.MetricDistance;
import akin.engine.distance.Probe;
import akin.engine.sketch.KeyTree;
import akin.engine.sketch.Sketch;
import akin.engine.value.Value;
import akin.engine.value.Values;
import com.google.common.base.Suppliers;
import java.util.List;
import java.util.function.Supplier;

/** The distance under any ground. Its tables wait for first use, since a router needs none. */
class MatrixEmd extends Emd {
  /** The distance under a ground that is a metric. */
  static final class Metric extends MatrixEmd implements MetricDistance {
    private final double roundoff;

    Metric(Ground ground) {
      super(ground);
      roundoff = ground.excess() + ground.roundoff();
    }

    @Override
    public double roundoff(Value value) {
      return roundoff;
    }
  }

  private final Ground ground;
  private final Supplier<long[][]> wholeCosts;
  private final Supplier<Landmarks> landmarks;
  private final Supplier<Prices.Tables> tables;

  MatrixEmd(Ground ground) {
    this.ground = ground;
    wholeCosts = Suppliers.memoize(() -> Simplex.wholeCosts(ground));
    landmarks = Suppliers.memoize(() -> new Landmarks(ground));
    tables = Suppliers.memoize(() -> new Prices.Tables(ground));
  }

  @Override
  public Probe from(Value query) {
    return new Transport(Histogram.of(query));
  }

  @Override
  public double cost(Values values) {
    return 200 + 3.0 * ground.dimension * ground.dimension;
  }

  @Override
  public Sketch sketch() {
    return new KeyTree(
        "landmarks", row -> landmarks.get().shortKey(row), query -> landmarks.get().region(query));
  }

  private final class Transport implements Probe {
    private final Histogram histogram = new Histogram(ground.dimension);
    private final Simplex simplex = new Simplex(ground, wholeCosts.get());
    private final Shipment shipment;
    private final Supplier<List<Bound>> bounds;

    Transport(Histogram query) {
      shipment = new Shipment(ground, query);
      bounds = Suppliers.memoize(() -> List.of(landmarks.get().bound(query), priceBound()));
    }

    private Bound priceBound() {
      Prices prices = new Prices(ground, tables.get());
      return new Bound(
          "dual prices",
          200 + ground.dimension * ground.dimension / 8.0,
          (values, row, _) -> load(values, row) ? prices.bound(shipment) : 0);
    }

    private boolean load(Values values, int row) {
      return shipment.load(histogram.load(values, row));
    }

    @Override
    public double distanceTo(Values values, int row) {
      return load(values, row) ? simplex.solve(shipment) : 0;
    }

    @Override
    public List<Bound> bounds() {
      return bounds.get();
    }
  }
}
