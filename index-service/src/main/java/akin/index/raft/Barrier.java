package akin.index.raft;

import static java.util.Objects.requireNonNull;

import akin.common.Errors;
import akin.internal.v1.PollResponse;
import akin.internal.v1.Standing;
import com.google.common.collect.Maps;
import io.grpc.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Makes reads wait until this node's replicas have every write that was acknowledged before. */
public final class Barrier {
  /*
   * Ratis's own linearizable read can be stale under a deposed leader, and a write in its place needs
   * the disk. So this is Raft's read index (Ongaro 2014, 6.4) in one round trip: ask all members for
   * their standing. If one leads term T, and a majority of its members are in term T, then no later
   * leader had committed anything when the read began, since any two majorities meet. So that leader's
   * commit index covers all that was acknowledged. Readers that come during a poll share the next.
   */
  private static final Duration CATCH_UP = Duration.ofSeconds(1);
  private static final Duration SILENCE = Duration.ofMillis(50);
  private static final long NO_QUORUM = Long.MIN_VALUE;

  private final RaftHost raft;
  private final Peers peers;
  private Map<Group, CompletableFuture<Long>> waiting = new HashMap<>();
  private boolean polling;

  public Barrier(RaftHost raft, Peers peers) {
    this.raft = raft;
    this.peers = peers;
  }

  /** Fails with UNAVAILABLE if it cannot be sure. A stale read needs only whole replicas. */
  public void await(List<String> groupIds, boolean stale) throws InterruptedException {
    List<Group> unsure = new ArrayList<>();
    for (String id : groupIds) {
      Group group = raft.group(id);
      if (!group.isCaughtUp() || !(stale || group.isAlone())) {
        unsure.add(group);
      }
    }
    if (!unsure.isEmpty()) {
      long asked = System.nanoTime();
      for (Map.Entry<Group, CompletableFuture<Long>> index : readIndexes(unsure).entrySet()) {
        if (!pass(index.getKey(), index.getValue().join(), asked)) {
          throw Errors.of(
              Status.UNAVAILABLE,
              "its replica of group %s is behind, or cannot reach a leader and a majority",
              index.getKey().id());
        }
      }
    }
  }

  /**
   * Finds out whether a replica is current, so that routers can avoid it if not. A leader that
   * twice reaches no majority steps down: Ratis would hold its writes for up to four seconds first.
   */
  public void probe(Group group) throws InterruptedException {
    long asked = System.nanoTime();
    boolean wasCurrent = group.isCurrent();
    Standing before = group.standing();
    long index = requireNonNull(readIndexes(List.of(group)).get(group)).join();
    if (!pass(group, index, asked)
        && index == NO_QUORUM
        && !wasCurrent
        && before.getLeads()
        && !group.isAlone()) {
      var _ = raft.handOver(group, null);
    }
  }

  private static boolean pass(Group group, long index, long askedNanos)
      throws InterruptedException {
    boolean passed =
        index != NO_QUORUM && group.machine().progress().catchUp(index, askedNanos, CATCH_UP);
    group.noteBarrier(passed);
    return passed;
  }

  private Map<Group, CompletableFuture<Long>> readIndexes(List<Group> groups) {
    Map<Group, CompletableFuture<Long>> indexes = new HashMap<>();
    synchronized (this) {
      groups.forEach(
          group ->
              indexes.put(group, waiting.computeIfAbsent(group, _ -> new CompletableFuture<>())));
      if (polling) {
        return indexes;
      }
      polling = true;
    }
    pollWaiting();
    return indexes;
  }

  /**
   * The next poll starts at this one's first answer, or soon, so that silent nodes hold up nothing.
   */
  private void pollWaiting() {
    Map<Group, CompletableFuture<Long>> round;
    synchronized (this) {
      round = waiting;
      waiting = new HashMap<>();
      polling = !round.isEmpty();
    }
    if (round.isEmpty()) {
      return;
    }
    Map<String, Map<String, Long>> questions = new HashMap<>();
    for (Group group : round.keySet()) {
      group
          .others()
          .forEach(
              node ->
                  questions
                      .computeIfAbsent(node, _ -> new HashMap<>())
                      .put(group.id(), group.replica().reached().index()));
    }
    Map<String, CompletableFuture<PollResponse>> answers = new HashMap<>();
    questions.forEach((node, reached) -> answers.put(node, peers.poll(node, reached)));
    round.forEach((group, index) -> new Tally(group, answers, index).start());
    CompletableFuture<Object> first =
        answers.isEmpty()
            ? CompletableFuture.completedFuture(0)
            : CompletableFuture.anyOf(answers.values().toArray(CompletableFuture<?>[]::new)).copy();
    var _ =
        first
            .completeOnTimeout(0, SILENCE.toMillis(), TimeUnit.MILLISECONDS)
            .thenRun(this::pollWaiting);
  }

  /** Collects the standings in one group. */
  private final class Tally {
    private final Group group;
    private final Map<String, CompletableFuture<PollResponse>> answers;
    private final CompletableFuture<Long> index;
    private final Map<String, Standing> standings = new HashMap<>();

    Tally(
        Group group,
        Map<String, CompletableFuture<PollResponse>> answers,
        CompletableFuture<Long> index) {
      this.group = group;
      this.answers = Maps.filterKeys(answers, group.others()::contains);
      this.index = index;
    }

    void start() {
      note(raft.self(), group.standing());
      answers.forEach(
          (node, answer) -> {
            var _ =
                answer.thenAccept(
                    said ->
                        note(
                            node,
                            said.getStandingsOrDefault(group.id(), Standing.getDefaultInstance())));
          });
    }

    private synchronized void note(String node, Standing standing) {
      standings.put(node, standing);
      OptionalLong proven = readIndex(raft.self(), standings);
      if (proven.isPresent() || standings.size() > answers.size()) {
        index.complete(proven.orElse(NO_QUORUM));
      }
    }
  }

  /** Returns the commit index of a leader that the standings prove, and that still feeds a node. */
  static OptionalLong readIndex(String self, Map<String, Standing> standings) {
    return standings.values().stream()
        .filter(Standing::getLeads)
        .filter(
            leader ->
                leader.getMembersList().contains(self)
                    || leader.getFormerMembersList().contains(self))
        .filter(leader -> agree(leader.getMembersList(), leader.getTerm(), standings))
        .filter(
            leader ->
                leader.getFormerMembersCount() == 0
                    || agree(leader.getFormerMembersList(), leader.getTerm(), standings))
        .mapToLong(Standing::getCommitted)
        .max();
  }

  private static boolean agree(List<String> members, long term, Map<String, Standing> standings) {
    return 2
            * members.stream()
                .map(standings::get)
                .filter(standing -> standing != null && standing.getTerm() == term)
                .count()
        > members.size();
  }
}
