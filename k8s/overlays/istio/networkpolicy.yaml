# Sidecars get their certificates and routes from istiod.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: akin-istiod
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: akin
  policyTypes: [Egress]
  egress:
    - to:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: istio-system
      ports:
        - port: 15012
