apiVersion: apps/v1
kind: Deployment
metadata:
  name: seti-proxy
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: seti-proxy}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    metadata:
      labels: {app.kubernetes.io/name: seti-proxy}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8404"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 99
        runAsGroup: 99
        fsGroup: 99
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: seti-proxy}
      containers:
        - name: proxy
          image: haproxy:3.0
          args: [haproxy, -f, /etc/seti/haproxy.cfg]
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
            - {name: PROXY_LISTEN, value: "0.0.0.0:50051"}
            - {name: PROXY_STATUS_LISTEN, value: "0.0.0.0:8404"}
            # In full, since HAProxy ignores search domains.
            - name: PROXY_REPLICAS
              value: seti-replicas.$(NAMESPACE).svc.cluster.local:50051
            - {name: PROXY_WEB_LISTEN, value: "0.0.0.0:8080"}
            - name: PROXY_GATEWAYS
              value: seti-gateways.$(NAMESPACE).svc.cluster.local:8080
            - {name: PROXY_INNER_LISTEN, value: "0.0.0.0:50052"}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: web, containerPort: 8080}
            - {name: inner, containerPort: 50052}
            - {name: status, containerPort: 8404}
          readinessProbe:
            httpGet: {path: /ready, port: status}
            periodSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: status}
            timeoutSeconds: 5
          lifecycle:
            # Go on accepting until the Service has stopped sending connections here.
            preStop:
              exec:
                command: [sleep, "10"]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/seti, readOnly: true}
      volumes:
        - name: config
          configMap: {name: seti-proxy}
---
apiVersion: v1
kind: Service
metadata:
  name: seti
spec:
  selector: {app.kubernetes.io/name: seti-proxy}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
    - {name: web, port: 80, targetPort: web}
---
# A Service of its own, so that it never shares the load balancer.
apiVersion: v1
kind: Service
metadata:
  name: seti-inner
spec:
  selector: {app.kubernetes.io/name: seti-proxy}
  ports:
    - {name: inner, port: 50052, targetPort: inner}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: seti-proxy
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: seti-proxy}
