apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: akin-index
  namespace: akin
spec:
  template:
    spec:
      containers:
        - name: akin
          readinessProbe:
            httpGet: {path: "/readyz?service=current"}
