apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata:
  name: akin-index
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: akin
      app.kubernetes.io/component: index
  action: ALLOW
  rules:
    - from:
        - source:
            principals:
              - cluster.local/ns/akin/sa/akin-router
              - cluster.local/ns/akin/sa/akin-index
      to:
        - operation:
            ports: ["7410"]
