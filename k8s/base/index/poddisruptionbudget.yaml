apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: akin-index
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: akin
      app.kubernetes.io/component: index
