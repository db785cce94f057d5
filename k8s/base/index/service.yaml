apiVersion: v1
kind: Service
metadata:
  name: akin-index
spec:
  clusterIP: None
  # A node becomes ready only once routers and its peers have reached it.
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: akin
    app.kubernetes.io/component: index
  ports:
    - {name: grpc, port: 7410, targetPort: grpc}
