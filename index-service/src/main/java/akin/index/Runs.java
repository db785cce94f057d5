package akin.index;

import akin.common.Chunks;
import akin.common.Neighbors;
import akin.engine.search.Account;
import akin.engine.search.Neighbor;
import akin.engine.store.LocalQuery;
import akin.engine.store.Searcher;
import akin.internal.v1.AccountRecord;
import akin.internal.v1.Found;
import akin.internal.v1.Pull;
import akin.internal.v1.Run;
import akin.v1.PlanExplanation;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import java.util.List;

/** Writes what searches have found as the messages of the next-NN stream. */
final class Runs {
  private Runs() {}

  /** Takes all neighbours that a pull asked for, and returns those that fit a message. */
  static Run.Builder inOrder(Pull pull, Searcher.Request request, List<Neighbor> nearest) {
    if (pull.getQuery().hasApproximation()) {
      return whole(nearest).setUnseenBound(request.query().unseenBound());
    }
    List<Found> hits =
        Chunks.take(Iterators.transform(nearest.iterator(), Neighbors::toMessage), request.k());
    return Run.newBuilder()
        .addAllHits(hits)
        .setMore(nearest.size() == request.k() || hits.size() < nearest.size());
  }

  static Run.Builder whole(List<Neighbor> neighbors) {
    return Run.newBuilder().addAllHits(Lists.transform(neighbors, Neighbors::toMessage));
  }

  /** Adds what a query has done in each shard, if it was to be explained. */
  static Run explained(Run.Builder run, LocalQuery query, PinnedScope scope) {
    scope
        .byShard()
        .forEach(
            (shard, view) -> {
              for (Account account : query.accounts(view)) {
                run.addAccounts(toMessage(account).setShardId(shard));
              }
            });
    return run.build();
  }

  private static AccountRecord.Builder toMessage(Account account) {
    AccountRecord.Builder record = AccountRecord.newBuilder().setSeconds(account.nanos() / 1e9);
    PlanExplanation.Builder plan =
        record
            .getPlanBuilder()
            .setPlan(account.plan())
            .setSegments(1)
            .setRows(account.rows())
            .setDistances(account.work.distances);
    account
        .stages()
        .forEach(stage -> plan.addStagesBuilder().setName(stage.name()).setPruned(stage.pruned()));
    return record;
  }
}
