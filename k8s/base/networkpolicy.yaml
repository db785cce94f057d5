# Denies all but DNS. Each service's own policy adds what it needs.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: akin
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: akin
  policyTypes: [Ingress, Egress]
  egress:
    - to:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: kube-system
      ports:
        - {protocol: UDP, port: 53}
        - {protocol: TCP, port: 53}
