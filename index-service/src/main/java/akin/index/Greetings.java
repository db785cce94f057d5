package akin.index;

import akin.common.ShardMaps;
import akin.index.raft.Group;
import akin.internal.v1.GreetRequest;
import akin.internal.v1.GreetResponse;
import akin.internal.v1.ReplicaReport;
import akin.internal.v1.ShardMap;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;

/** Exchanges news with routers. */
@Singleton
final class Greetings {
  /** Where other nodes should call this one; empty if where routers do. */
  record Advertised(String address) {}

  private final Replicas replicas;
  private final DataFolder folder;
  private final Advertised advertised;

  @Inject
  Greetings(Replicas replicas, DataFolder folder, Advertised advertised) {
    this.replicas = replicas;
    this.folder = folder;
    this.advertised = advertised;
  }

  GreetResponse answer(GreetRequest request) throws IOException {
    if (!folder
        .state()
        .getAddressesMap()
        .entrySet()
        .containsAll(request.getAddressesMap().entrySet())) {
      folder.update(state -> state.putAllAddresses(request.getAddressesMap()));
    }
    if (request.hasShardMap()) {
      adopt(request.getShardMap());
    }
    ShardMap map = folder.state().getShardMap();
    GreetResponse.Builder response =
        GreetResponse.newBuilder()
            .setNodeId(folder.state().getNodeId())
            .setClusterId(map.getClusterId())
            .setVersion(map.getVersion())
            .setAdvertised(advertised.address())
            .setFreeBytes(folder.freeBytes());
    if (map.getVersion() > request.getVersion()) {
      response.setShardMap(map);
    }
    for (Group group : replicas.raft().groups()) {
      response.putReplicas(group.id(), report(group));
    }
    return response.build();
  }

  /** The first map that lists the node binds it to that cluster for good. */
  void adopt(ShardMap map) throws IOException {
    folder.update(
        state -> {
          ShardMap own = state.getShardMap();
          boolean newer =
              state.hasShardMap()
                  ? own.getClusterId().equals(map.getClusterId())
                      && map.getVersion() > own.getVersion()
                  : ShardMaps.lists(map, state.getNodeId());
          return newer ? state.setShardMap(map) : state;
        });
    replicas.createMissing();
  }

  private static ReplicaReport report(Group group) {
    return ReplicaReport.newBuilder()
        .setStanding(group.standing())
        .setCurrent(group.isCurrent())
        .setCaughtUp(group.isCaughtUp())
        .setReached(group.replica().reached().index())
        .setBytes(group.bytes())
        .setDamage(group.replica().damage().orElse(""))
        .build();
  }
}
