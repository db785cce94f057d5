# Not for use alone: the services refuse to start until an overlay gives them TLS or a mesh.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: akin
resources:
  - namespace.yaml
  - networkpolicy.yaml
  - index
  - router
  - extractor
labels:
  - pairs:
      app.kubernetes.io/name: akin
configMapGenerator:
  - name: akin
    envs:
      - akin.env
patches:
  - path: pod-patch.yaml
    target:
      kind: StatefulSet|Deployment
