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
# So do the gateways.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: seti-gateway
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: seti-gateway}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: seti-proxy}
      ports:
        - port: http
    - from:
        - namespaceSelector: {}
      ports:
        - port: metrics
---
# The proxy's inner port passes x-forwarded-for on, so only the gateways may call it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: seti-proxy
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: seti-proxy}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: seti-gateway}
      ports:
        - port: inner
    - ports:
        - port: grpc
        - port: web
        - port: status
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
