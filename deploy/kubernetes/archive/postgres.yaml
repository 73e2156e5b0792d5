# One node. While it restarts, finished games wait in Redis.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: seti-postgres
spec:
  serviceName: seti-postgres
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: seti-postgres}
  template:
    metadata:
      labels: {app.kubernetes.io/name: seti-postgres}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: postgres
          image: postgres:17
          env:
            - {name: POSTGRES_USER, value: seti}
            - {name: POSTGRES_DB, value: seti}
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: {name: seti-archive, key: password}
            # For pg_dump and the other tools.
            - {name: PGUSER, value: seti}
            # Below the volume's root, which PostgreSQL doesn't own.
            - {name: PGDATA, value: /var/lib/postgresql/data/seti}
          ports:
            - {name: postgres, containerPort: 5432}
          readinessProbe:
            exec:
              command: [pg_isready, --host=127.0.0.1]
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql/data}
            - {name: sockets, mountPath: /var/run/postgresql}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: sockets, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 100Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: seti-postgres
spec:
  selector: {app.kubernetes.io/name: seti-postgres}
  ports:
    - {name: postgres, port: 5432, targetPort: postgres}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: seti-postgres
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: seti-postgres}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: seti-replica}
      ports:
        - port: postgres
