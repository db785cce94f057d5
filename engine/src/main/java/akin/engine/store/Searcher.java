package akin.engine.store;

import akin.engine.filter.Batch;
import akin.engine.filter.Workspace;
import akin.engine.search.Cutoff;
import akin.engine.search.MergeCursor;
import akin.engine.search.Nearest;
import akin.engine.search.Neighbor;
import akin.engine.search.NeighborBlock;
import akin.engine.search.RankingCursor;
import akin.engine.search.Share;
import akin.engine.search.Tolerance;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a node's searches. Queries that come together sweep memory together, and a lone, long query
 * gets every core while no other runs.
 */
public final class Searcher {
  /** The queries that sweep together. More would push their tables out of the cache. */
  private static final int GROUP = 256;

  /** Waking a thread takes tens of microseconds, so each must have at least this much to do. */
  private static final double NANOS_PER_PART = 80_000;

  /** Asks for the first {@code k} neighbours after a key (null for none) and within a cutoff. */
  public record Request(LocalQuery query, @Nullable Neighbor after, Cutoff cutoff, int k) {
    /** Asks for the k nearest. */
    public Request(LocalQuery query, int k) {
      this(query, null, Cutoff.NONE, k);
    }
  }

  private record Search(Request request, Nearest best) {}

  private final int cores;
  private final Queue<Workspace> spare;
  private final AtomicInteger running = new AtomicInteger();

  /** Will use up to {@code cores} threads for one call: the caller's, and the common pool's. */
  public Searcher(int cores) {
    this.cores = cores;
    this.spare = new ArrayBlockingQueue<>(2 * cores);
  }

  /**
   * Answers each request over the items of all views, and adds what that took to its query's work.
   *
   * @param pauses makes, for each thread, the {@code beforeStep} of {@link Nearest#drive}
   */
  public List<List<Neighbor>> search(
      List<View> views, List<Request> requests, Supplier<Runnable> pauses) {
    List<Search> searches = new ArrayList<>();
    for (Request request : requests) {
      searches.add(new Search(request, new Nearest(request.k(), request.cutoff())));
    }
    int threads = running.incrementAndGet() == 1 ? cores : 1;
    try {
      if (searches.size() == 1) {
        int parts = partsFor(views, requests.getFirst().query(), threads);
        spread(parts, threads, part -> run(views, searches, new Share(part, parts), pauses.get()));
      } else if (!searches.isEmpty()) {
        int size = Math.min(GROUP, Math.ceilDiv(searches.size(), threads));
        List<List<Search>> groups = Lists.partition(searches, size);
        spread(groups.size(), threads, i -> run(views, groups.get(i), Share.ALL, pauses.get()));
      }
    } finally {
      running.decrementAndGet();
    }
    List<List<Neighbor>> answers = new ArrayList<>();
    searches.forEach(search -> answers.add(search.best().sorted()));
    return answers;
  }

  /**
   * Counts a query's neighbours within a radius, over the items of all views.
   *
   * @param beforeStep as in {@link Nearest#drive}
   */
  public static long count(List<View> views, LocalQuery query, Cutoff radius, Runnable beforeStep) {
    RankingCursor cursor = View.rank(views, query).open(null, radius, GROUP);
    NeighborBlock block = new NeighborBlock();
    long count = 0;
    for (; radius.admits(cursor.lowerBound()); block.clear()) {
      beforeStep.run();
      cursor.advance(radius, block);
      count += block.size();
    }
    return count;
  }

  /** Waits for the calibrations that queries with a target recall have started. */
  public static void awaitCalibrations() {
    StoredFilter.awaitCalibrations();
  }

  /** Approximate queries stay whole: they are short, and their answers should not vary by load. */
  private static int partsFor(List<View> views, LocalQuery query, int threads) {
    QuerySpec spec = query.spec;
    if (threads == 1
        || !spec.isPlain()
        || spec.explain()
        || !spec.tolerance().equals(Tolerance.EXACT)) {
      return 1;
    }
    double nanos = 0;
    for (View view : views) {
      nanos += view.nanosToSearch(spec.terms().getFirst().feature());
    }
    return Math.clamp((long) (nanos / NANOS_PER_PART), 1, threads);
  }

  /**
   * Returns only when no task runs any more, even if one has failed, so views may then be closed.
   */
  private static void spread(int tasks, int threads, IntConsumer task) {
    if (tasks == 1 || threads == 1) {
      for (int i = 0; i < tasks; i++) {
        task.accept(i);
      }
      return;
    }
    List<ForkJoinTask<?>> forked = new ArrayList<>();
    for (int i = 1; i < tasks; i++) {
      int index = i;
      forked.add(ForkJoinTask.adapt(() -> task.accept(index)).fork());
    }
    try {
      task.accept(0);
    } finally {
      forked.reversed().forEach(ForkJoinTask::quietlyJoin);
    }
    forked.forEach(ForkJoinTask::join);
  }

  private void run(List<View> views, List<Search> searches, Share share, Runnable pause) {
    Workspace workspace = Objects.requireNonNullElseGet(spare.poll(), Workspace::new);
    try {
      sweep(views, searches, share, pause, new Batch(workspace, searches.size()));
    } finally {
      spare.offer(workspace);
    }
  }

  private static void sweep(
      List<View> views, List<Search> searches, Share share, Runnable pause, Batch batch) {
    long rows = views.stream().mapToLong(View::size).sum();
    LocalQuery[] parts = new LocalQuery[searches.size()];
    RankingCursor[] cursors = new RankingCursor[parts.length];
    for (int i = 0; i < parts.length; i++) {
      Request request = searches.get(i).request();
      parts[i] = request.query().part(share, rows, batch);
      cursors[i] = View.rank(views, parts[i]).open(request.after(), request.cutoff(), request.k());
    }
    long[] reached = new long[parts.length];
    BitSet unfinished = new BitSet();
    unfinished.set(0, parts.length);
    // In each round, the queries that are furthest behind take one step.
    for (long front = 0; !unfinished.isEmpty(); ) {
      long rear = Long.MAX_VALUE;
      for (int i = unfinished.nextSetBit(0); i >= 0; i = unfinished.nextSetBit(i + 1)) {
        RankingCursor cursor = cursors[i];
        long until = parts.length == 1 ? Long.MAX_VALUE : front;
        if (reached[i] > until) {
          rear = Math.min(rear, reached[i]);
        } else if (searches.get(i).best().drive(cursor, () -> cursor.progress() > until, pause)) {
          reached[i] = cursor.progress();
          rear = Math.min(rear, reached[i]);
        } else {
          unfinished.clear(i);
          cursors[i] = MergeCursor.of(List.of()); // Frees its shortlists.

          searches.get(i).request().query().absorb(parts[i]);
        }
      }
      front = rear;
    }
  }
}
