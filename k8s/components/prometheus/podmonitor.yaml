apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: akin
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: akin
  podMetricsEndpoints:
    - port: http
      path: /metrics
      interval: 15s
      relabelings:
        # The alerts and the dashboard know the services as akin-index, akin-router and akin-extractor.
        - sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
          targetLabel: job
          replacement: akin-$1
