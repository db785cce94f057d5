# Strict mutual TLS keeps Prometheus from the HTTP ports, so the sidecars fetch the metrics for it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../istio
components:
  - ../../components/prometheus
patches:
  - path: pod-patch.yaml
    target:
      kind: StatefulSet|Deployment
  - path: podmonitor-patch.yaml
    target:
      kind: PodMonitor
  - path: networkpolicy-patch.yaml
    target:
      kind: NetworkPolicy
      name: akin-prometheus
replacements:
  - source:
      kind: StatefulSet
      name: akin-index
      fieldPath: spec.template.spec.containers.[name=akin].ports.[name=http].containerPort
    targets:
      - select: {kind: StatefulSet, name: akin-index}
        fieldPaths:
          - spec.template.metadata.annotations.[prometheus.io/port]
  - source:
      kind: Deployment
      name: akin-router
      fieldPath: spec.template.spec.containers.[name=akin].ports.[name=http].containerPort
    targets:
      - select: {kind: Deployment, name: akin-router}
        fieldPaths:
          - spec.template.metadata.annotations.[prometheus.io/port]
  - source:
      kind: Deployment
      name: akin-extractor
      fieldPath: spec.template.spec.containers.[name=akin].ports.[name=http].containerPort
    targets:
      - select: {kind: Deployment, name: akin-extractor}
        fieldPaths:
          - spec.template.metadata.annotations.[prometheus.io/port]
