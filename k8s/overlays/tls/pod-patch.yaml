apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: akin
          # The kubelet's gRPC probes cannot speak TLS.
          startupProbe:
            grpc: null
            httpGet: {port: http, path: /healthz}
          livenessProbe:
            grpc: null
            httpGet: {port: http, path: /healthz}
          readinessProbe:
            grpc: null
            httpGet: {port: http, path: /readyz}
          volumeMounts:
            - {name: tls, mountPath: /etc/akin/tls, readOnly: true}
      volumes:
        - name: tls
          secret: {secretName: akin-tls}
