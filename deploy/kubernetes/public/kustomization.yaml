# The base behind a load balancer, with TLS from the Secret seti-tls.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
patches:
  - path: service.yaml
  - path: proxy.yaml
