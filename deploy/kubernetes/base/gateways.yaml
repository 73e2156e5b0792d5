# `seti web`: the site and the HTTP API. It holds no secret and no state.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: seti-gateway
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: seti-gateway}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  # The proxy finds a new pod by DNS, which a cluster commonly caches for 30 seconds.
  minReadySeconds: 40
  template:
    metadata:
      labels: {app.kubernetes.io/name: seti-gateway}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: seti-gateway}
      containers:
        - name: gateway
          image: seti-server
          args: [web]
          envFrom:
            - configMapRef: {name: seti-web-settings}
          ports:
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 9464}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: seti-gateways
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: seti-gateway}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: seti-gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: seti-gateway}
