# For the Prometheus Operator and Grafana's dashboard sidecar, in the namespace "monitoring".
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: akin
resources:
  - podmonitor.yaml
  - prometheusrule.yaml
  - networkpolicy.yaml
configMapGenerator:
  - name: akin
    behavior: merge
    literals:
      - AKIN_OPEN_METRICS=true
  - name: akin-dashboard
    files:
      - akin.json=dashboard.json
    options:
      disableNameSuffixHash: true
      labels:
        grafana_dashboard: "1"
