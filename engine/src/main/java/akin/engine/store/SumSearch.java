package akin.engine.store;

import akin.engine.search.Account;
import akin.engine.search.BoundCursor;
import akin.engine.search.Cutoff;
import akin.engine.search.Details;
import akin.engine.search.NeighborBlock;
import akin.engine.search.RankingCursor;
import akin.engine.search.Refiner;
import akin.engine.search.RefiningCursor;
import akin.engine.search.ScanCursor;
import akin.engine.search.Share;
import akin.engine.sketch.LowestFirst;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Ranks the items of a layer by a weighted sum. Its rows are the items' ordinals. They come in the
 * order of their summed bounds, and each feature's bound gives way to its true distance, cheapest
 * first, until the sum is complete or beyond the cutoff.
 */
final class SumSearch implements Refiner {
  /** Covers the roundings in a double sum of shares, in any order. */
  private static final double SLACK = 0x1p-40;

  /** What bounding one item in one term takes, in nanoseconds. */
  private static final double BOUND_NANOS = 3;

  private final List<SumTerm> terms = new ArrayList<>();
  private final int[] cheapestFirst;
  private final Admission admission;
  private final Account account;

  /** The items that have been measured within a limit, until they are yielded. */
  private final Map<Integer, List<Details.Match>> measured = new HashMap<>();

  private final int examples;
  private long reached;

  SumSearch(ItemSource source, LocalQuery query, Admission admission, Account account) {
    this.admission = admission;
    this.account = account;
    this.examples = query.targets.stream().mapToInt(List::size).sum();
    for (int i = 0; i < query.targets.size(); i++) {
      QuerySpec.Term term = query.spec.terms().get(i);
      terms.add(
          new SumTerm(
              source.column(term.feature()), query.targets.get(i), term.factor(), account.work));
    }
    cheapestFirst =
        IntStream.range(0, terms.size())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> terms.get(i).cost()))
            .mapToInt(i -> i)
            .toArray();
  }

  RankingCursor open(@Nullable SearchPlan plan, int wanted) {
    int items = admission.size();
    int[] few = admission.few();
    double cost = cost();
    boolean scans =
        plan == SearchPlan.SCAN
            || (few != null && few.length * cost < BOUND_NANOS * items * terms.size());
    account.addRows(items);
    account.setPlan(scans ? "scan of a sum" : "summed bounds");
    if (!scans) {
      account.addStage("summed bounds", () -> reached);
      BoundCursor bounds =
          new LowestFirst(
              items,
              wanted,
              terms.stream().flatMap(term -> term.bounding(items, examples)).toList());
      return new RefiningCursor(bounds, this, account.work, Refinement.blockFor(cost));
    }
    if (few == null) {
      return new ScanCursor(this, 0, items, Share.ALL, 0, -Double.MAX_VALUE);
    }
    account.work.rejected += items - few.length;
    return new ScanCursor(this, few, -Double.MAX_VALUE);
  }

  @Override
  public boolean isLive(int ordinal) {
    for (SumTerm term : terms) {
      if (!term.isHeldBy(ordinal, admission.size())) {
        return false;
      }
    }
    return admission.admits(ordinal);
  }

  @Override
  public double cost() {
    return terms.stream().mapToDouble(SumTerm::cost).sum();
  }

  @Override
  public void prefetch(int[] ordinals, int count) {
    terms.get(cheapestFirst[0]).prefetch(ordinals, count, admission.size());
  }

  @Override
  public double distance(int ordinal, double limit) {
    reached++;
    double[] shares = new double[terms.size()];
    Arrays.setAll(shares, i -> terms.get(i).bound(ordinal));
    Details.Match[] matches = new Details.Match[shares.length];
    for (int i : cheapestFirst) {
      SumTerm term = terms.get(i);
      double room = room(limit, shares, i);
      Details.Match match = shares[i] > room ? null : term.measure(ordinal, room / term.factor);
      if (match == null) {
        return Double.POSITIVE_INFINITY;
      }
      matches[i] = match;
      shares[i] = term.factor * match.distance();
    }
    measured.put(ordinal, List.of(matches));
    double sum = 0;
    for (double share : shares) {
      sum += share;
    }
    return sum;
  }

  /** Returns the largest share that one term can have, with the others' sum within the limit. */
  private static double room(double limit, double[] shares, int term) {
    double room = limit + SLACK * Math.abs(limit) + Double.MIN_NORMAL;
    for (int i = 0; i < shares.length; i++) {
      room += i == term ? 0 : SLACK * Math.abs(shares[i]) - shares[i];
    }
    return room;
  }

  @Override
  public void emit(int ordinal, double distance, Cutoff cutoff, NeighborBlock out) {
    List<Details.Match> matches = measured.remove(ordinal);
    if (matches != null && admission.mayWant(distance, cutoff)) {
      admission.emit(ordinal, distance, Details.of(matches), cutoff, out);
    }
  }
}
