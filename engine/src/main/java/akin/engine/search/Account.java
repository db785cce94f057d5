package akin.engine.search;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** What one query did in one segment or write buffer, for an explanation. */
public final class Account {
  /** So many rows reached a stage and went no further. */
  public record Stage(String name, long pruned) {}

  private record Step(String name, LongSupplier passed) {}

  public final Work work;
  private final List<Step> steps = new ArrayList<>();
  private String plan = "";
  private long rows;
  private long nanos;

  public Account(Work work) {
    this.work = work;
  }

  public void setPlan(String name) {
    plan = name;
  }

  public void addRows(long count) {
    rows += count;
  }

  /** Adds a stage after those so far, with a gauge of the rows that have passed it. */
  public void addStage(String name, LongSupplier passed) {
    steps.add(new Step(name, passed));
  }

  /** Adds the stage that all true distances have passed. */
  public void addLastStage(String name) {
    addStage(name, () -> work.distances);
  }

  /** Returns a cursor that charges its steps' time to this account. */
  public RankingCursor timed(RankingCursor cursor) {
    return new RankingCursor() {
      @Override
      public double lowerBound() {
        return cursor.lowerBound();
      }

      @Override
      public void advance(Cutoff cutoff, NeighborBlock out) {
        long start = System.nanoTime();
        cursor.advance(cutoff, out);
        nanos += System.nanoTime() - start;
      }
    };
  }

  public String plan() {
    return plan;
  }

  public long rows() {
    return rows;
  }

  public long nanos() {
    return nanos;
  }

  /** Rows that take no part come first, whichever stage found them out. */
  public List<Stage> stages() {
    List<Stage> stages = new ArrayList<>();
    long reached = Math.max(Math.min(rows, work.distances), rows - work.rejected);
    if (reached < rows) {
      stages.add(new Stage("the filter, or deletes", rows - reached));
    }
    for (Step step : steps) {
      long passed = Math.min(reached, step.passed().getAsLong());
      stages.add(new Stage(step.name(), reached - passed));
      reached = passed;
    }
    return stages;
  }
}
