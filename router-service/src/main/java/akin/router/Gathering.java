package akin.router;

import static java.util.Objects.requireNonNull;

import akin.common.Errors;
import akin.common.miniature.Miniature;
import akin.engine.search.Cutoff;
import akin.internal.v1.ItemRecord;
import akin.internal.v1.QueryRecord;
import akin.router.DuplicateGroup.Look;
import akin.router.cluster.Cluster;
import akin.router.cluster.ClusterView;
import akin.router.cluster.RemoteQuery;
import akin.router.likeness.Likeness;
import akin.v1.Hit;
import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Joins the groups of one search for duplicates, a tier at a time. */
/*
 * Hartigan's leader algorithm (1975). The largest picture that is still free leads, and takes every
 * free group that is like it. Those lead no more, so a chain of small changes does not become one
 * group, a thumbnail cannot join two pictures that it fits, and n copies cost one query.
 *
 * A leader meets its candidates in the exact order of their fingerprints. Pages and screenshots all
 * lie close together, so it stops after a few that it does not take, or time would be quadratic.
 */
final class Gathering {
  private static final int MOST_MISSES = 16;

  /** The leader, its misses, and a few copies. */
  private static final int FIRST_ROUND = 20;

  interface Listener {
    void joined(DuplicateGroup group) throws InterruptedException;
  }

  private final Cluster cluster;
  private final ShardReads reads;
  private final KnownCollection collection;
  private final String filter;
  private final DuplicateFeatures features;
  private final Map<String, DuplicateGroup> groupOf = new HashMap<>();
  private final Set<DuplicateGroup> groups = new LinkedHashSet<>();

  /** The groups that have neither led nor been taken in this tier. */
  private final Set<DuplicateGroup> free = new HashSet<>();

  /** Takes the distinct files in the order in which they are to lead. */
  Gathering(
      Cluster cluster,
      ShardReads reads,
      KnownCollection collection,
      String filter,
      DuplicateFeatures features,
      List<DuplicateGroup> files) {
    this.cluster = cluster;
    this.reads = reads;
    this.collection = collection;
    this.filter = filter;
    this.features = features;
    files.stream().filter(file -> file.look() != null).forEach(groups::add);
    groups.forEach(group -> group.members().forEach(member -> groupOf.put(member.id(), group)));
  }

  /** Tells a listener of each group that has grown, once it is whole. */
  void join(Likeness likeness, Listener listener) throws InterruptedException {
    free.addAll(groups);
    Extent extent =
        new Extent(
            Extent.Kind.RANGE, Long.MAX_VALUE, Cutoff.radius(likeness.radius()), FIRST_ROUND);
    for (List<DuplicateGroup> window : Lists.partition(List.copyOf(groups), extent.window())) {
      List<DuplicateGroup> leaders = window.stream().filter(free::contains).toList();
      try (ClusterView view = new ClusterView(cluster.topology(), collection.id())) {
        List<HitReader> readers =
            leaders.stream().map(each -> new HitReader(view, query(each), extent, null)).toList();
        for (int i = 0; i < leaders.size(); i++) {
          DuplicateGroup leader = leaders.get(i);
          int before = leader.members().size();
          if (free.remove(leader)) {
            lead(leader, readers.get(i), likeness);
          }
          if (leader.members().size() > before) {
            listener.joined(leader);
          }
        }
      }
    }
  }

  private ResolvedQuery query(DuplicateGroup leader) {
    Aspect aspect =
        Aspect.alone(collection, features.fingerprint())
            .from("a fingerprint", List.of(look(leader).fingerprint()));
    QueryRecord record =
        QueryRecord.newBuilder().setFilter(filter).addTerms(aspect.toRecord()).build();
    return new ResolvedQuery(new RemoteQuery(record, false), List.of(aspect), false);
  }

  private void lead(DuplicateGroup leader, HitReader candidates, Likeness likeness) {
    Supplier<List<Miniature>> own = Suppliers.memoize(() -> miniatures(leader));
    Set<DuplicateGroup> missed = new HashSet<>();
    while (!candidates.isFinished()) {
      for (Hit hit : candidates.next(Long.MAX_VALUE)) {
        Errors.throwIfCancelled(Context.current());
        DuplicateGroup other = groupOf.getOrDefault(hit.getId(), leader);
        if (other.equals(leader) || missed.contains(other)) {
          continue;
        }
        List<Integer> turns =
            free.contains(other)
                ? likeness.turns(look(leader).glimpse(), look(other).glimpse())
                : List.of();
        if (!turns.isEmpty() && likeness.holds(own.get(), miniatures(other), turns)) {
          take(leader, other);
        } else if (missed.add(other) && missed.size() == MOST_MISSES) {
          return;
        }
      }
    }
  }

  private void take(DuplicateGroup leader, DuplicateGroup other) {
    free.remove(other);
    groups.remove(other);
    leader.members().addAll(other.members());
    other.members().forEach(member -> groupOf.put(member.id(), leader));
  }

  /** Returns those of a group's first item; none if it has been deleted or replaced since. */
  private List<Miniature> miniatures(DuplicateGroup group) {
    try {
      ItemRecord item = reads.get(collection, group.members().getFirst().id());
      return DuplicateFeatures.sha256(item).equals(look(group).sha256())
          ? features.miniatures(item)
          : List.of();
    } catch (StatusRuntimeException e) {
      if (e.getStatus().getCode() != Status.Code.NOT_FOUND) {
        throw e;
      }
      return List.of();
    }
  }

  private static Look look(DuplicateGroup group) {
    return requireNonNull(group.look());
  }
}
