package akin.index.raft;

import akin.internal.v1.Standing;
import java.util.Collection;
import java.util.List;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.server.DivisionInfo;
import org.apache.ratis.server.RaftConfiguration;
import org.apache.ratis.server.RaftServer;

/** This node's member of one Ratis group, for one run of Ratis. */
public final class Group {
  private final RaftServer.Division division;
  private final ReplicaStateMachine machine;
  private final Transport transport;
  private volatile boolean current;

  Group(RaftServer.Division division, Transport transport) {
    this.division = division;
    this.machine = (ReplicaStateMachine) division.getStateMachine();
    this.transport = transport;
  }

  public String id() {
    return raftId().getUuid().toString();
  }

  RaftGroupId raftId() {
    return division.getMemberId().getGroupId();
  }

  public Replica replica() {
    return machine.replica();
  }

  RaftServer.Division division() {
    return division;
  }

  ReplicaStateMachine machine() {
    return machine;
  }

  Copies copies() {
    return machine.copies();
  }

  /** Returns the other nodes that this one takes for members, or former ones during a change. */
  List<String> others() {
    return ids(division.getRaftConf().getAllPeers()).stream()
        .filter(id -> !id.equals(division.getId().toString()))
        .toList();
  }

  /** No other node can then commit anything without this one's log showing it first. */
  boolean isAlone() {
    Collection<RaftPeer> all = division.getRaftConf().getAllPeers();
    return all.size() == 1 && all.iterator().next().getId().equals(division.getId());
  }

  /** Tells whether it knows no members, and has no entry. */
  public boolean isBlank() {
    return division.getRaftConf().getAllPeers().isEmpty()
        && division.getRaftLog().getNextIndex() == 0;
  }

  public Standing standing() {
    DivisionInfo info = division.getInfo();
    Standing.Builder standing = Standing.newBuilder().setTerm(info.getCurrentTerm());
    if (info.isLeaderReady()) {
      long committed = division.getRaftLog().getLastCommittedIndex();
      RaftConfiguration members = division.getRaftConf();
      // If the term is still the same, all of this is from it.
      if (info.isLeaderReady() && info.getCurrentTerm() == standing.getTerm()) {
        standing
            .setLeads(true)
            .setCommitted(committed)
            .addAllMembers(ids(members.getCurrentPeers()))
            .addAllFormerMembers(ids(members.getPreviousPeers()))
            .setStable(
                members.getPreviousPeers().isEmpty() && members.getLogEntryIndex() <= committed);
      }
    }
    return standing.build();
  }

  /** As {@link #standing}, for a follower that has reached an entry and is waiting for the rest. */
  Standing standingFor(long reached) {
    Standing standing = standing();
    if (standing.getLeads() && standing.getCommitted() > reached) {
      transport.nudge(raftId());
    }
    return standing;
  }

  private static List<String> ids(Collection<RaftPeer> peers) {
    return peers.stream().map(peer -> peer.getId().toString()).toList();
  }

  /** Tells whether it passed its latest read barrier. */
  public boolean isCurrent() {
    return current || (isAlone() && isCaughtUp());
  }

  void noteBarrier(boolean passed) {
    current = passed;
  }

  /** Until then, it may hold only part of an overwrite, and serves nothing. */
  public boolean isCaughtUp() {
    return machine.progress().isCaughtUp();
  }

  public long bytes() {
    return machine.savedBytes();
  }
}
