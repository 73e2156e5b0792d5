# Replicas believe x-forwarded-for from any pod, so only the proxy may call them.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: seti-replica
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: seti-replica}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: seti-proxy}
      ports:
        - port: grpc
    - from:
        - namespaceSelector: {}
      ports:
        - port: metrics
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: seti-redis
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: seti-redis}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: seti-replica}
      ports:
        - port: redis
