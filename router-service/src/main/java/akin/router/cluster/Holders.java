package akin.router.cluster;

import static java.util.Objects.requireNonNull;

import akin.common.ShardMaps;
import akin.internal.v1.Placement;
import akin.internal.v1.ReplicaReport;
import akin.internal.v1.ShardMap;
import akin.internal.v1.Standing;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which nodes hold each group, as they last said, and which of them to ask. */
final class Holders {
  /** How well a node can serve a group, worst first. */
  private enum Fitness {
    DOWN,
    DISTRUSTED,
    BEHIND,
    WHOLE,
    CURRENT
  }

  private final ShardMap map;
  private final List<Member> members;

  /** Takes the members that belong to the map's cluster. */
  Holders(ShardMap map, List<Member> members) {
    this.map = map;
    this.members = members;
  }

  private static Fitness fitness(Member member, String group) {
    ReplicaReport replica =
        member.report().getReplicasOrDefault(group, ReplicaReport.getDefaultInstance());
    return !member.isUp()
        ? Fitness.DOWN
        : !member.isTrusted()
            ? Fitness.DISTRUSTED
            : !replica.getCaughtUp() || !replica.getDamage().isEmpty()
                ? Fitness.BEHIND
                : replica.getCurrent() ? Fitness.CURRENT : Fitness.WHOLE;
  }

  /** Returns the holders that are as fit as any, in the order of the map. */
  private List<Member> fittest(Placement group) {
    Map<Fitness, List<Member>> byFitness =
        members.stream()
            .filter(member -> member.report().containsReplicas(group.getId()))
            .sorted(
                Comparator.comparingInt(member -> group.getNodeIdsList().indexOf(member.nodeId())))
            .collect(Collectors.groupingBy(member -> fitness(member, group.getId())));
    return byFitness.isEmpty()
        ? List.of()
        : requireNonNull(byFitness.get(Collections.max(byFitness.keySet())));
  }

  /** Returns a holder to read from. Successive turns spread the load. */
  @Nullable Member reader(Placement group, int turn) {
    List<Member> fittest = fittest(group);
    return fittest.isEmpty() ? null : fittest.get(turn % fittest.size());
  }

  /** Returns the leader or, if none is known, a holder that can tell why. */
  @Nullable Member leader(Placement group) {
    return members.stream()
        .filter(member -> member.isUp() && standing(member, group).getLeads())
        .max(Comparator.comparingLong(member -> standing(member, group).getTerm()))
        .orElseGet(() -> reader(group, 0));
  }

  static Standing standing(Member member, Placement group) {
    return member
        .report()
        .getReplicasOrDefault(group.getId(), ReplicaReport.getDefaultInstance())
        .getStanding();
  }

  boolean canServe(Placement group, boolean stale) {
    Member reader = reader(group, 0);
    return reader != null
        && fitness(reader, group.getId()).compareTo(stale ? Fitness.WHOLE : Fitness.CURRENT) >= 0;
  }

  /** Tells whether each group has a leader, and exactly the members that the map gives it. */
  boolean isSettled() {
    return ShardMaps.groups(map).stream()
        .allMatch(
            group -> {
              Member leader = leader(group);
              return leader != null
                  && standing(leader, group).getStable()
                  && Set.copyOf(standing(leader, group).getMembersList())
                      .equals(Set.copyOf(group.getNodeIdsList()))
                  && members.stream()
                      .filter(Member::isUp)
                      .allMatch(member -> isInPlace(member, group));
            });
  }

  private static boolean isInPlace(Member member, Placement group) {
    return group.getNodeIdsList().contains(member.nodeId())
        ? fitness(member, group.getId()) == Fitness.CURRENT
        : !member.report().containsReplicas(group.getId());
  }
}
