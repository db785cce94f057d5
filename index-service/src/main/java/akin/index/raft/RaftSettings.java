package akin.index.raft;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.RaftConfigKeys;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.server.RaftServerConfigKeys.Log;
import org.apache.ratis.server.RaftServerConfigKeys.Rpc;
import org.apache.ratis.util.SizeInBytes;
import org.apache.ratis.util.TimeDuration;

/** Where Akin departs from Ratis's defaults, and why. */
final class RaftSettings {
  /** Ratis makes a leader step down over an entry above 4 MiB. */
  static final int MAX_COMMAND_BYTES = (4 << 20) - (64 << 10);

  /** How long a repeated write is known as one. Routers give up well before. */
  private static final Duration RETRY_MEMORY = Duration.ofSeconds(30);

  private RaftSettings() {}

  static RaftProperties of(Path folder) {
    RaftProperties properties = new RaftProperties();
    RaftServerConfigKeys.setStorageDir(properties, List.of(folder.toFile()));

    RaftConfigKeys.Rpc.setType(properties, new Transport.Type());
    // Replicas fetch snapshots themselves, since a store deletes files as it merges them.
    Log.Appender.setInstallSnapshotEnabled(properties, false);
    RaftServerConfigKeys.RetryCache.setExpiryTime(properties, millis(RETRY_MEMORY.toMillis()));
    RaftServerConfigKeys.LeaderElection.setMemberMajorityAdd(properties, true);
    // A leader that has stepped down would otherwise not stand again for ten seconds.
    RaftServerConfigKeys.LeaderElection.setLeaderStepDownWaitTime(properties, millis(1000));

    // Shorter timeouts cause storms of elections on a busy machine; a lone member's first need not
    // wait.
    Rpc.setTimeoutMin(properties, millis(1000));
    Rpc.setTimeoutMax(properties, millis(2000));
    Rpc.setFirstElectionTimeoutMin(properties, millis(10));
    Rpc.setFirstElectionTimeoutMax(properties, millis(30));

    // By default a pause of a minute, such as a laptop's sleep, closes the server.
    RaftServerConfigKeys.setCloseThreshold(properties, TimeDuration.valueOf(3650, TimeUnit.DAYS));

    // Only whole log files are purged or evicted, so small ones keep disk and heap small.
    Log.setSegmentSizeMax(properties, SizeInBytes.valueOf("8MB"));
    Log.setSegmentCacheNumMax(properties, 1);
    Log.setSegmentCacheSizeMax(properties, SizeInBytes.valueOf("16MB"));
    Log.setWriteBufferSize(properties, SizeInBytes.valueOf("4100KB"));
    Log.setPreallocatedSize(properties, SizeInBytes.valueOf("256KB"));
    Log.setPurgeGap(properties, 1);
    RaftServerConfigKeys.Snapshot.setCreationGap(properties, 1);

    // Recording each commit costs a second sync, and a new leader works the commit index out
    // anyway.
    Log.setLogMetadataEnabled(properties, false);
    return properties;
  }

  /**
   * Until a group has had a leader, the first timeout also limits the wait for votes. A lone
   * member's would be too short for any to come, and its groups would stand 50 times a second.
   */
  static void allowForPeers(RaftProperties properties) {
    Rpc.setFirstElectionTimeoutMax(properties, millis(2000));
    Rpc.setFirstElectionTimeoutMin(properties, millis(200));
  }

  /** Members that all stand for election at once would go on splitting the vote. */
  static void expectPeers(RaftProperties properties) {
    Rpc.setFirstElectionTimeoutMax(properties, millis(1000));
    Rpc.setFirstElectionTimeoutMin(properties, millis(300));
  }

  private static TimeDuration millis(long millis) {
    return TimeDuration.valueOf(millis, TimeUnit.MILLISECONDS);
  }
}
