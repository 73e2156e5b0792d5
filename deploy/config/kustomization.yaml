# Kubernetes runs the same files as Compose. A change to one restarts the pods that mount it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
  - name: seti-proxy
    files: [haproxy.cfg, unavailable.http, unavailable-web.http]
  - name: seti-redis
    files: [redis.conf]
