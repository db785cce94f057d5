package akin.index.raft;

import akin.internal.v1.PollResponse;
import akin.internal.v1.Standing;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Changes a group's members and its leader, and rebuilds damaged replicas, a step at a time. */
public final class Moves {
  private static final Logger LOG = LoggerFactory.getLogger(Moves.class);

  /** Past this, a member that is down no longer keeps the log, and will need a whole copy. */
  private static final long MAX_LOG_BYTES = 1L << 30;

  private final RaftHost raft;
  private final Peers peers;
  private final Capacity capacity;

  public Moves(RaftHost raft, Peers peers, Capacity capacity) {
    this.raft = raft;
    this.peers = peers;
    this.capacity = capacity;
  }

  /** Adds members before it removes any, so that a move never lowers the number of copies. */
  public void step(Group group, List<String> wanted) throws IOException, InterruptedException {
    Standing standing = group.standing();
    if (group.replica().damage().isPresent() && !group.others().isEmpty()) {
      abdicate(group);
      repair(group);
    } else if (standing.getStable()) {
      List<String> members = standing.getMembersList();
      List<String> missing = without(wanted, members);
      List<String> spare = without(without(members, wanted), List.of(raft.self()));
      if (!missing.isEmpty()) {
        for (String node : Iterables.limit(present(group, missing, false), 1)) {
          raft.reconfigure(
              group, members, Stream.concat(members.stream(), Stream.of(node)).toList());
        }
      } else if (!spare.isEmpty()) {
        raft.reconfigure(group, members, without(members, spare.subList(0, 1)));
      } else if (!wanted.contains(raft.self()) || !capacity.isRoomy()) {
        abdicate(group);
      }
    }
    if (!group.isAlone() && logBytes(group) > MAX_LOG_BYTES) {
      raft.purge(group);
    }
  }

  /** Hands the lead, if this node has it, to a member that answers and has room. */
  public void abdicate(Group group) {
    for (String node :
        group.standing().getLeads() ? present(group, group.others(), true) : List.<String>of()) {
      if (raft.handOver(group, node)) {
        return;
      }
    }
  }

  private void repair(Group group) throws IOException, InterruptedException {
    IOException failure = new IOException("no other replica answers");
    for (String node : present(group, group.others(), false)) {
      try {
        group.machine().rebuildFrom(node);
        LOG.warn("The damaged replica of group {} has been rebuilt from node {}", group.id(), node);
        return;
      } catch (IOException e) {
        failure = e;
      }
    }
    throw failure;
  }

  /** Tells whether a replica that the map has moved away is no longer counted on. */
  public boolean isReleased(Group group, List<String> wanted) {
    return !wanted.contains(raft.self())
        && poll(group, wanted).values().stream()
            .flatMap(answer -> answer.getStandingsMap().values().stream())
            .anyMatch(
                leader ->
                    leader.getStable()
                        && leader.getTerm() >= group.standing().getTerm()
                        && !leader.getMembersList().contains(raft.self()));
  }

  /** Returns those of some nodes that answer and hold the group. */
  private List<String> present(Group group, List<String> nodes, boolean roomy) {
    Map<String, PollResponse> answers = poll(group, nodes);
    return List.copyOf(
        Maps.filterValues(
                answers,
                answer -> answer.containsStandings(group.id()) && (answer.getRoomy() || !roomy))
            .keySet());
  }

  private Map<String, PollResponse> poll(Group group, List<String> nodes) {
    Map<String, Long> question = Map.of(group.id(), Long.MAX_VALUE);
    return Maps.transformValues(
        Maps.toMap(nodes, node -> peers.poll(node, question)), CompletableFuture::join);
  }

  private static long logBytes(Group group) throws IOException {
    return MoreFiles.listFiles(
            group.division().getRaftStorage().getStorageDir().getCurrentDir().toPath())
        .stream()
        .mapToLong(file -> file.toFile().length())
        .sum();
  }

  private static List<String> without(List<String> nodes, List<String> unwanted) {
    return nodes.stream().filter(node -> !unwanted.contains(node)).toList();
  }
}
