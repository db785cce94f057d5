package akin.router;

import akin.common.Calls;
import akin.common.Errors;
import akin.common.Outbound;
import akin.internal.v1.AuditRequest;
import akin.internal.v1.AuditResponse;
import akin.internal.v1.InspectionServiceGrpc;
import akin.internal.v1.ScrubRequest;
import akin.internal.v1.ScrubResponse;
import akin.router.cluster.Holder;
import akin.router.cluster.Peer;
import akin.v1.CheckResponse;
import akin.v1.CheckSummary;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks the replicas of one group, all at once, and reports each problem as it is found. */
final class GroupCheck {
  /** What a replica said, or else how it failed. */
  private record Reply<R>(Holder holder, @Nullable R answer, Status status) {}

  private final String group;
  private final List<Holder> holders;
  private final CheckResponse heading;
  private final Outbound<CheckResponse> responses;
  private final CheckSummary.Builder summary = CheckSummary.newBuilder();
  private final Set<Holder> damaged = new HashSet<>();

  GroupCheck(
      String group,
      List<Holder> holders,
      CheckResponse heading,
      Outbound<CheckResponse> responses) {
    this.group = group;
    this.holders = new ArrayList<>(holders);
    this.heading = heading;
    this.responses = responses;
  }

  /** Verifies the files of some collections, or all files if none is given. */
  void scrub(List<Long> collections) throws InterruptedException {
    ScrubRequest request =
        ScrubRequest.newBuilder().setGroupId(group).addAllCollectionIds(collections).build();
    for (Reply<ScrubResponse> reply :
        askAll(node -> InspectionServiceGrpc.newBlockingV2Stub(node).scrub(request))) {
      if (reply.answer() == null) {
        reportFailure(reply, "");
        continue;
      }
      summary.setReplicas(summary.getReplicas() + 1);
      for (String damage : reply.answer().getDamageList()) {
        damaged.add(reply.holder());
        report(List.of(reply.holder()), "", damage);
      }
    }
  }

  void audit(String collection, AuditRequest request) throws InterruptedException {
    Map<Holder, AuditResponse> audits = new LinkedHashMap<>();
    for (Reply<AuditResponse> reply :
        askAll(node -> InspectionServiceGrpc.newBlockingV2Stub(node).audit(request))) {
      AuditResponse audit = reply.answer();
      Status.Code code = reply.status().getCode();
      if (audit != null) {
        audits.put(reply.holder(), audit);
        summary.setQueries(summary.getQueries() + audit.getQueries());
        if (!audit.getMismatch().isEmpty()) {
          report(List.of(reply.holder()), collection, audit.getMismatch());
        }
      } else if (code != Status.Code.NOT_FOUND // It has been dropped since.
          && !(code == Status.Code.DATA_LOSS && damaged.contains(reply.holder()))) {
        reportFailure(reply, collection);
      }
    }
    compare(collection, audits);
  }

  /** Replicas that have applied the same entries must hold the same items. */
  private void compare(String collection, Map<Holder, AuditResponse> audits)
      throws InterruptedException {
    Map<Long, Map<Holder, AuditResponse>> moments = new HashMap<>();
    Maps.filterValues(audits, AuditResponse::hasPosition)
        .forEach(
            (holder, audit) ->
                moments
                    .computeIfAbsent(audit.getPosition(), _ -> new LinkedHashMap<>())
                    .put(holder, audit));
    if (audits.size() > 1 && !moments.containsValue(audits)) {
      summary.setUncompared(summary.getUncompared() + 1);
    }
    for (Map<Holder, AuditResponse> same : moments.values()) {
      if (same.values().stream().map(AuditResponse::getDigest).distinct().count() > 1) {
        report(
            List.copyOf(same.keySet()),
            collection,
            same.values().stream()
                .map(
                    audit ->
                        "%d items with digest %08x"
                            .formatted(
                                audit.getItemCount(),
                                Arrays.hashCode(audit.getDigest().toByteArray())))
                .collect(
                    Collectors.joining(", ", "the replicas differ; in that order they hold ", "")));
      }
    }
  }

  void finish() throws InterruptedException {
    responses.send(heading.toBuilder().setSummary(summary).build());
  }

  private <R> List<Reply<R>> askAll(Peer.Call<R> call) {
    return Calls.inParallel(
        holders,
        holder -> {
          try {
            return new Reply<>(holder, holder.call(call), Status.OK);
          } catch (StatusRuntimeException e) {
            Errors.throwIfCancelled(Context.current());
            return new Reply<R>(holder, null, e.getStatus());
          }
        });
  }

  /** A replica that cannot be reached is named once. */
  private void reportFailure(Reply<?> reply, String collection) throws InterruptedException {
    if (reply.status().getCode() == Status.Code.UNAVAILABLE) {
      holders.remove(reply.holder());
    }
    report(List.of(reply.holder()), collection, "not checked: " + Errors.describe(reply.status()));
  }

  private void report(List<Holder> concerned, String collection, String description)
      throws InterruptedException {
    CheckResponse.Builder response = heading.toBuilder();
    response
        .getProblemBuilder()
        .addAllNodes(Lists.transform(concerned, Holder::address))
        .setCollection(collection)
        .setDescription(description);
    responses.send(response.build());
  }
}
