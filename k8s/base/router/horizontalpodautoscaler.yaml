apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: akin-router
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: akin-router
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: ContainerResource
      containerResource:
        container: akin
        name: cpu
        target:
          type: Utilization
          averageUtilization: 70
