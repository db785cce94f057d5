package akin.engine.store;

import akin.engine.filter.Batch;
import akin.engine.filter.Workspace;
import akin.engine.search.Account;
import akin.engine.search.Share;
import akin.engine.search.Tolerance;
import akin.engine.search.Work;
import akin.engine.value.Value;
import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A query and all that is derived from it once for a node. For one thread at a time. */
public final class LocalQuery {
  final QuerySpec spec;
  final Share share;

  /** For each term, one for each of its examples. */
  final List<List<Target>> targets;

  private final Work work;
  private final Map<View, List<Account>> accounts = new HashMap<>();

  public LocalQuery(QuerySpec spec) {
    this(spec, Share.ALL, 0, Suppliers.memoize(() -> new Batch(new Workspace(), 1)));
  }

  /** Makes an exact query for the items nearest to one vector. */
  public LocalQuery(int feature, float[] vector, @Nullable SearchPlan plan) {
    this(feature, vector, plan, Tolerance.EXACT);
  }

  /** See {@link QuerySpec#of}. */
  public LocalQuery(int feature, float[] vector, @Nullable SearchPlan plan, Tolerance tolerance) {
    this(QuerySpec.of(feature, Value.of(vector), plan, tolerance));
  }

  private LocalQuery(QuerySpec spec, Share share, long rows, Supplier<Batch> batch) {
    this.spec = spec;
    this.share = share;
    this.work = new Work(spec.tolerance());
    this.targets = new ArrayList<>();
    for (QuerySpec.Term term : spec.terms()) {
      List<Target> examples = new ArrayList<>();
      term.examples()
          .forEach(value -> examples.add(new Target(value, term.distance(), rows, batch)));
      targets.add(examples);
    }
  }

  /** Returns this query over a share of about so many rows, for the thread that runs a batch. */
  LocalQuery part(Share share, long rows, Batch batch) {
    return new LocalQuery(spec, share, rows, () -> batch);
  }

  /** Takes on the work of a finished part. Any thread may call this. */
  synchronized void absorb(LocalQuery part) {
    work.add(part.work);
    accounts.putAll(part.accounts);
  }

  /** Returns where to count what is done in one more layer of a view. */
  Account openAccount(View view) {
    if (!spec.explain()) {
      return new Account(work);
    }
    Account account = new Account(new Work(spec.tolerance()));
    accounts.computeIfAbsent(view, _ -> new ArrayList<>()).add(account);
    return account;
  }

  /** Returns what the query has done in each layer of a view, if it is to be explained. */
  public List<Account> accounts(View view) {
    return accounts.getOrDefault(view, List.of());
  }

  /** Returns the true distances so far. */
  long distances() {
    return spec.explain() ? work().distances : work.distances;
  }

  /** Returns what the query has done so far. */
  public Work work() {
    Work total = new Work(spec.tolerance());
    total.add(work);
    accounts.values().forEach(layers -> layers.forEach(account -> total.add(account.work)));
    return total;
  }

  /**
   * Returns a lower bound on the distance of every item that this query has skipped and an exact
   * one could not have, or infinity if there is none. Hits strictly nearer are the exact answer's.
   */
  public double unseenBound() {
    return work().unseenBound();
  }
}
