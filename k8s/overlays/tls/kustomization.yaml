# Without a mesh: TLS to clients, and mutual TLS between the services.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../base
configMapGenerator:
  - name: akin
    behavior: merge
    literals:
      - AKIN_TLS_CERT=/etc/akin/tls/tls.crt
      - AKIN_TLS_KEY=/etc/akin/tls/tls.key
      - AKIN_TLS_CA=/etc/akin/tls/ca.crt
patches:
  - path: pod-patch.yaml
    target:
      kind: StatefulSet|Deployment
  - path: index-patch.yaml
