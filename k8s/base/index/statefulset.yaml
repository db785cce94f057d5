apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: akin-index
spec:
  replicas: 3
  serviceName: akin-index
  # No node is ready without its peers, so all start at once. Updates still go one by one.
  podManagementPolicy: Parallel
  minReadySeconds: 10
  selector:
    matchLabels:
      app.kubernetes.io/name: akin
      app.kubernetes.io/component: index
  template:
    metadata:
      labels:
        app.kubernetes.io/name: akin
        app.kubernetes.io/component: index
    spec:
      serviceAccountName: akin-index
      # Two nodes on one host would fail together, and may be a shard's majority.
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels:
                  app.kubernetes.io/name: akin
                  app.kubernetes.io/component: index
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: akin
              app.kubernetes.io/component: index
      containers:
        - name: akin
          args: [index, --data=/data/akin]
          env:
            # The rest is the page cache, from which segments are searched.
            - {name: JDK_JAVA_OPTIONS, value: -XX:MaxRAMPercentage=40}
          ports:
            - {name: grpc, containerPort: 7410}
            - {name: http, containerPort: 7411}
          # The port opens once all segments are verified, for which this allows an hour.
          startupProbe:
            grpc: {port: 7410, service: live}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 1800
          livenessProbe:
            grpc: {port: 7410, service: live}
            timeoutSeconds: 5
            failureThreshold: 6
          # Holds up a rolling update, and evictions, until this node's replicas are current.
          readinessProbe:
            grpc: {port: 7410, service: current}
            periodSeconds: 2
            timeoutSeconds: 2
          resources:
            requests: {cpu: 2, memory: 4Gi}
            limits: {memory: 4Gi}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 50Gi}
