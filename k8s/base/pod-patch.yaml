# What the pods of all services share.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      automountServiceAccountToken: false
      # A Service named akin would otherwise set AKIN_PORT=tcp://..., which Akin takes for --port.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: akin
          # A name that no registry has, so that a stranger's image is never pulled. Set your own.
          image: akin.invalid/akin
          envFrom:
            - configMapRef:
                name: akin
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
