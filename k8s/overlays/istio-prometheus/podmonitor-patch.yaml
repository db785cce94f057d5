- op: replace
  path: /spec/podMetricsEndpoints/0/path
  value: /stats/prometheus
- op: add
  path: /spec/podMetricsEndpoints/0/relabelings/-
  value:
    sourceLabels: [__address__]
    regex: (.+):\d+
    targetLabel: __address__
    replacement: $1:15020
