apiVersion: security.istio.io/v1
kind: PeerAuthentication
metadata:
  name: akin
spec:
  mtls:
    mode: STRICT
