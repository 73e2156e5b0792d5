# Reachable inside the cluster alone. It needs the Secret seti-secrets: see docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: seti
resources:
  - ../../config
  - replicas.yaml
  - gateways.yaml
  - proxy.yaml
  - redis.yaml
  - network.yaml
# To keep finished games in PostgreSQL:
# components: [../archive]
labels:
  - pairs:
      app.kubernetes.io/part-of: seti
    includeTemplates: true
images:
  - name: seti-server
    newTag: 1.1.0
configMapGenerator:
  - name: seti-settings
    literals:
      # Any pod's address: network.yaml is what keeps all but the proxy out.
      - SETI_TRUSTED_PROXIES=10.0.0.0/8,100.64.0.0/10,172.16.0.0/12,192.168.0.0/16
      - SETI_DRAIN_TIMEOUT=10
  - name: seti-web-settings
    literals:
      - SETI_WEB_SERVER=seti-inner:50052
      - SETI_WEB_TRUSTED_PROXIES=10.0.0.0/8,100.64.0.0/10,172.16.0.0/12,192.168.0.0/16
