# Inside Istio, whose sidecars authenticate and encrypt all traffic. Clients still need a key.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: akin
resources:
  - ../../base
  - peerauthentication.yaml
  - index-authorizationpolicy.yaml
  - router-authorizationpolicy.yaml
  - extractor-authorizationpolicy.yaml
  - networkpolicy.yaml
configMapGenerator:
  - name: akin
    behavior: merge
    literals:
      - AKIN_MESH=true
patches:
  - path: namespace-patch.yaml
  - path: pod-patch.yaml
    target:
      kind: StatefulSet|Deployment
