apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: akin-router
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: akin
      app.kubernetes.io/component: router
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              akin-client: "true"
      ports:
        - port: 7400
  egress:
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: akin
              app.kubernetes.io/component: index
      ports:
        - port: 7410
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: akin
              app.kubernetes.io/component: extractor
      ports:
        - port: 7420
