apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: akin-index
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: akin
      app.kubernetes.io/component: index
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: akin
              app.kubernetes.io/component: router
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: akin
              app.kubernetes.io/component: index
      ports:
        - port: 7410
  egress:
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: akin
              app.kubernetes.io/component: index
      ports:
        - port: 7410
