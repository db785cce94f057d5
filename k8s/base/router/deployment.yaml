apiVersion: apps/v1
kind: Deployment
metadata:
  name: akin-router
spec:
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: akin
      app.kubernetes.io/component: router
  template:
    metadata:
      labels:
        app.kubernetes.io/name: akin
        app.kubernetes.io/component: router
    spec:
      serviceAccountName: akin-router
      terminationGracePeriodSeconds: 75
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: akin
              app.kubernetes.io/component: router
      containers:
        - name: akin
          args: [router]
          env:
            - name: AKIN_INDEX
              value: akin-index-0.akin-index:7410,akin-index-1.akin-index:7410,akin-index-2.akin-index:7410
            - {name: AKIN_EXTRACTOR, value: "akin-extractor:7420"}
            - {name: AKIN_SHARDS, value: "12"}
            - {name: AKIN_KEYS, value: /etc/akin/keys/keys}
            - {name: AKIN_DRAIN_SECONDS, value: "60"}
            - {name: JDK_JAVA_OPTIONS, value: -XX:MaxRAMPercentage=50}
          ports:
            - {name: grpc, containerPort: 7400}
            - {name: http, containerPort: 7401}
          startupProbe:
            grpc: {port: 7400, service: live}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          livenessProbe:
            grpc: {port: 7400, service: live}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            grpc: {port: 7400}
            periodSeconds: 2
            timeoutSeconds: 2
          lifecycle:
            # Serves on until every host has taken the pod out of the Service.
            preStop:
              sleep: {seconds: 5}
          resources:
            requests: {cpu: 1, memory: 2Gi}
            limits: {memory: 2Gi}
          volumeMounts:
            - {name: keys, mountPath: /etc/akin/keys, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: keys
          secret: {secretName: akin-keys}
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
