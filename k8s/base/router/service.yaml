apiVersion: v1
kind: Service
metadata:
  name: akin-router
spec:
  selector:
    app.kubernetes.io/name: akin
    app.kubernetes.io/component: router
  ports:
    - {name: grpc, port: 7400, targetPort: grpc}
