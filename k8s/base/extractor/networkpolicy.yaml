apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: akin-extractor
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: akin
      app.kubernetes.io/component: extractor
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: akin
              app.kubernetes.io/component: router
      ports:
        - port: 7420
