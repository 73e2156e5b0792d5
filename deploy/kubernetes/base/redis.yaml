# One node. While it restarts, games and their clocks stand still.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: seti-redis
spec:
  serviceName: seti-redis
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: seti-redis}
  template:
    metadata:
      labels: {app.kubernetes.io/name: seti-redis}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:8
          args:
            - redis-server
            - /etc/seti/redis.conf
            - --maxmemory
            - 1gb
            - --requirepass
            - $(REDISCLI_AUTH)
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: seti-secrets, key: redis-password}
          ports:
            - {name: redis, containerPort: 6379}
          readinessProbe:
            exec:
              command: [redis-cli, -e, ping]
            periodSeconds: 2
            timeoutSeconds: 5
          # The port alone, which is open while a long file loads.
          livenessProbe:
            tcpSocket: {port: redis}
            timeoutSeconds: 5
          # Over twice maxmemory: rewriting the append-only file can copy every page.
          resources:
            requests: {cpu: 500m, memory: 2560Mi}
            limits: {memory: 2560Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/seti, readOnly: true}
            - {name: data, mountPath: /data}
      volumes:
        - name: config
          configMap: {name: seti-redis}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: seti-redis
spec:
  selector: {app.kubernetes.io/name: seti-redis}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
