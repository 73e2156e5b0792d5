apiVersion: apps/v1
kind: Deployment
metadata:
  name: seti-replica
spec:
  # No count here: each apply would undo the autoscaler's.
  selector:
    matchLabels: {app.kubernetes.io/name: seti-replica}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  # The proxy finds a new pod by DNS, which a cluster commonly caches for 30 seconds.
  minReadySeconds: 40
  template:
    metadata:
      labels: {app.kubernetes.io/name: seti-replica}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      automountServiceAccountToken: false
      # Kubernetes would add variables named SETI_*, after the Services.
      enableServiceLinks: false
      # On SIGTERM a replica turns unhealthy, tells its streams to reconnect, and ends its calls.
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
            matchLabels: {app.kubernetes.io/name: seti-replica}
      containers:
        - name: replica
          image: seti-server
          envFrom:
            - configMapRef: {name: seti-settings}
          env:
            - name: SETI_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: seti-secrets, key: admin-token}
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: seti-secrets, key: redis-password}
            - name: SETI_REDIS
              value: redis://:$(REDIS_PASSWORD)@seti-redis:6379
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: metrics, containerPort: 9464}
          startupProbe:
            grpc: {port: 50051, service: liveness}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          readinessProbe:
            grpc: {port: 50051}
            periodSeconds: 5
            timeoutSeconds: 5
          # Unlike readiness this ignores Redis, whose outage no restart would mend.
          livenessProbe:
            grpc: {port: 50051, service: liveness}
            periodSeconds: 10
            timeoutSeconds: 5
          # No CPU limit: throttling stalls every game on the replica.
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: seti-replicas
spec:
  clusterIP: None
  # The proxy's own checks follow health within seconds, which DNS can't.
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: seti-replica}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: seti-replica
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: seti-replica}
  minReplicas: 2
  # Keep it below the 32 places in haproxy.cfg.
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
  behavior:
    # One at a time, since all of a stopping replica's clients reconnect at once.
    scaleDown:
      stabilizationWindowSeconds: 600
      policies:
        - {type: Pods, value: 1, periodSeconds: 120}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: seti-replica
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: seti-replica}
