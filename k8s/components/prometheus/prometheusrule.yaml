apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: akin
# Each router reports the whole cluster, so the rules take the best of their views.
spec:
  groups:
    - name: akin
      rules:
        - alert: AkinNoRouter
          expr: absent(up{job="akin-router"} == 1)
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: "No router answers Prometheus."
        - alert: AkinNoExtractor
          expr: absent(up{job="akin-extractor"} == 1)
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "No extractor answers Prometheus, so calls with media may fail."
        - alert: AkinNoCluster
          expr: max by (namespace) (akin_cluster_wanted_replicas) == 0
          for: 10m
          labels: {severity: critical}
          annotations:
            summary: "No router has found the cluster. Their logs say which node they wait for."
        - alert: AkinShardWithoutLeader
          expr: max by (namespace, shard) (akin_cluster_replicas{state="leader"}) == 0
          for: 1m
          labels: {severity: critical}
          annotations:
            summary: "Shard {{ $labels.shard }} has no current leader. Bring back a majority of its nodes."
        - alert: AkinShardUnderReplicated
          expr: |
            max by (namespace, shard) (
              sum without (state) (akin_cluster_replicas{state=~"leader|follower|leaving"})
            )
            < on (namespace) group_left max by (namespace) (akin_cluster_wanted_replicas)
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: "Shard {{ $labels.shard }} is short of current replicas. See akin status."
        - alert: AkinNodeDown
          expr: min by (namespace, node, address) (akin_cluster_node_state{state="down"}) == 1
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "No router reaches the index node at {{ $labels.address }}."
        - alert: AkinReplicaDamaged
          expr: max by (namespace, shard) (akin_cluster_replicas{state="damaged"}) > 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "A replica of shard {{ $labels.shard }} has a damaged file, and is not yet rebuilt."
        - alert: AkinReplicaLagging
          expr: min by (namespace, shard, address) (akin_cluster_replica_lag_entries) > 1000
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: "Shard {{ $labels.shard }} at {{ $labels.address }} is {{ $value }} entries behind."
        - alert: AkinDiskFilling
          expr: akin_index_disk_free_bytes / akin_index_disk_size_bytes < 0.2
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: "The disk of {{ $labels.pod }} is over 80% full. Grow it, or add a node."
        - alert: AkinDiskFull
          expr: akin_index_disk_free_bytes < 512 * 1024 * 1024
          for: 1m
          labels: {severity: critical}
          annotations:
            summary: "{{ $labels.pod }} has under 512 MiB of disk left, and is about to refuse writes."
        - alert: AkinCallsFailing
          expr: |
            sum by (namespace) (rate(akin_grpc_call_seconds_count{job="akin-router", method=~"akin.v1.*", code=~"UNAVAILABLE|INTERNAL|DATA_LOSS|UNKNOWN"}[5m]))
            / sum by (namespace) (rate(akin_grpc_call_seconds_count{job="akin-router", method=~"akin.v1.*"}[5m])) > 0.01
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: "Over 1% of calls fail through no fault of their clients."
        - alert: AkinSheddingLoad
          expr: |
            sum by (namespace) (rate(akin_grpc_call_seconds_count{job="akin-router", method=~"akin.v1.*", code="RESOURCE_EXHAUSTED"}[5m]))
            / sum by (namespace) (rate(akin_grpc_call_seconds_count{job="akin-router", method=~"akin.v1.*"}[5m])) > 0.05
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: "Over 5% of calls are refused for lack of capacity."
        - alert: AkinSearchesSlow
          expr: |
            histogram_quantile(0.99, sum by (namespace, le) (
              rate(akin_grpc_call_seconds_bucket{method="akin.v1.SearchService/Search"}[5m])
            )) > 1.5
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: "The slowest 1% of searches take over 1.5 seconds."
