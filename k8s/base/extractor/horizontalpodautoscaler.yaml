apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: akin-extractor
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: akin-extractor
  minReplicas: 2
  maxReplicas: 16
  metrics:
    - type: ContainerResource
      containerResource:
        container: akin
        name: cpu
        target:
          type: Utilization
          averageUtilization: 70
