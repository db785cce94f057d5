apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    metadata:
      annotations:
        # The sidecar then starts before Akin, and stays until Akin has drained.
        sidecar.istio.io/nativeSidecar: "true"
