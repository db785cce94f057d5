apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata:
  name: akin-extractor
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: akin
      app.kubernetes.io/component: extractor
  action: ALLOW
  rules:
    - from:
        - source:
            principals:
              - cluster.local/ns/akin/sa/akin-router
      to:
        - operation:
            ports: ["7420"]
