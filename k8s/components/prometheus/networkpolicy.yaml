apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: akin-prometheus
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: akin
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: monitoring
      ports:
        - port: http
