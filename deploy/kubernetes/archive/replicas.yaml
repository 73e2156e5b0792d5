apiVersion: apps/v1
kind: Deployment
metadata:
  name: seti-replica
spec:
  template:
    spec:
      containers:
        - name: replica
          env:
            - name: ARCHIVE_PASSWORD
              valueFrom:
                secretKeyRef: {name: seti-archive, key: password}
            - name: SETI_ARCHIVE
              value: postgresql://seti:$(ARCHIVE_PASSWORD)@seti-postgres:5432/seti
