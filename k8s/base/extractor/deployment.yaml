apiVersion: apps/v1
kind: Deployment
metadata:
  name: akin-extractor
spec:
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: akin
      app.kubernetes.io/component: extractor
  template:
    metadata:
      labels:
        app.kubernetes.io/name: akin
        app.kubernetes.io/component: extractor
    spec:
      serviceAccountName: akin-extractor
      terminationGracePeriodSeconds: 170
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: akin
              app.kubernetes.io/component: extractor
      containers:
        - name: akin
          args: [extractor, --models=/models]
          env:
            - {name: AKIN_OFFLINE, value: "true"}
            - {name: AKIN_DRAIN_SECONDS, value: "120"}
            # FFmpeg and the tokenizers are unpacked into the home folder, and run outside the heap.
            - {name: JDK_JAVA_OPTIONS, value: -Xmx640m -XX:+UseParallelGC -Duser.home=/cache}
          ports:
            - {name: grpc, containerPort: 7420}
            - {name: http, containerPort: 7421}
          startupProbe:
            grpc: {port: 7420, service: live}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          livenessProbe:
            grpc: {port: 7420, service: live}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            grpc: {port: 7420}
            periodSeconds: 2
            timeoutSeconds: 2
          lifecycle:
            # Serves on until DNS, which caches for 30 seconds, has told routers of the pod's successor.
            preStop:
              sleep: {seconds: 35}
          resources:
            requests: {cpu: 1, memory: 3Gi}
            limits: {memory: 3Gi}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: cache, mountPath: /cache}
            - {name: models, mountPath: /models}
      volumes:
        # Uploads, of up to 64 GiB each, wait here while they are decoded.
        - name: tmp
          emptyDir: {}
        - name: cache
          emptyDir: {sizeLimit: 1Gi}
        - name: models
          emptyDir: {sizeLimit: 10Gi}
