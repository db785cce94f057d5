package akin.index;

import akin.engine.search.Work;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.Counter;
import io.prometheus.client.Gauge;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.function.LongSupplier;

/** A node's disk, and the work that its queries take. */
@Singleton
final class IndexMetrics {
  /** The work of a query so far. */
  record Effort(long candidates, long distances) {
    static final Effort NONE = new Effort(0, 0);

    /** Scans and trees have no stage before the true distance. */
    static Effort of(Work work) {
      long bounded = work.siftedRows + (work.bounded.length == 0 ? 0 : work.bounded[0]);
      return new Effort(Math.max(bounded, work.distances), work.distances);
    }
  }

  final Counter searches;
  final Counter pulls;
  final Gauge openStreams;
  private final Counter candidates;
  private final Counter distances;
  private final CollectorRegistry registry;

  @Inject
  IndexMetrics(DataFolder folder, CollectorRegistry registry) {
    this.registry = registry;
    searches = counter("akin_index_searches_total", "Queries that were run from their first hit.");
    pulls = counter("akin_index_pulls_total", "Runs of neighbours that routers asked for.");
    candidates = counter("akin_index_candidates_total", "Rows that no first sieve ruled out.");
    distances = counter("akin_index_distances_total", "True distances computed for queries.");
    openStreams =
        Gauge.build("akin_index_open_streams", "Next-NN streams that pin a snapshot.")
            .register(registry);
    gauge("akin_index_disk_free_bytes", "The room on the data folder's disk.", folder::freeBytes);
    gauge(
        "akin_index_disk_size_bytes",
        "The size of the data folder's disk.",
        folder.groups().toFile()::getTotalSpace);
  }

  /** Counts what a query has done since an earlier moment. */
  void count(Effort before, Work work) {
    Effort now = Effort.of(work);
    candidates.inc((double) (now.candidates() - before.candidates()));
    distances.inc((double) (now.distances() - before.distances()));
  }

  private Counter counter(String name, String help) {
    return Counter.build(name, help).register(registry);
  }

  private void gauge(String name, String help, LongSupplier value) {
    Gauge.build(name, help)
        .create()
        .<Gauge>setChild(
            new Gauge.Child() {
              @Override
              public double get() {
                return (double) value.getAsLong();
              }
            })
        .register(registry);
  }
}
