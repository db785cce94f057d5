apiVersion: apps/v1
kind: Deployment
metadata:
  name: akin-extractor
  namespace: akin
spec:
  template:
    spec:
      containers:
        - name: akin
          env:
            - {name: AKIN_OFFLINE, $patch: delete}
