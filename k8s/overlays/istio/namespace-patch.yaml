apiVersion: v1
kind: Namespace
metadata:
  name: akin
  labels:
    istio-injection: enabled
    # Without Istio's CNI plug-in, its init container needs NET_ADMIN. With it, delete this line.
    pod-security.kubernetes.io/enforce: null
