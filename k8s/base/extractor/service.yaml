apiVersion: v1
kind: Service
metadata:
  name: akin-extractor
spec:
  # Routers spread their calls over all addresses. A cluster IP would tie each to one pod.
  clusterIP: None
  selector:
    app.kubernetes.io/name: akin
    app.kubernetes.io/component: extractor
  ports:
    - {name: grpc, port: 7420, targetPort: grpc}
