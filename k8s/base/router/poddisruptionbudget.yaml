apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: akin-router
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: akin
      app.kubernetes.io/component: router
