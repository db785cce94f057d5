apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata:
  name: akin-router
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: akin
      app.kubernetes.io/component: router
  action: ALLOW
  rules:
    - from:
        - source:
            # Any workload of the mesh. The network policy and the keys narrow it down.
            principals: ["*"]
      to:
        - operation:
            ports: ["7400"]
