apiVersion: v1
kind: Service
metadata:
  name: seti
spec:
  type: LoadBalancer
  # Keeps the client's address, which the limits go by.
  externalTrafficPolicy: Local
  ports:
    - {port: 80, $patch: delete}
    - {name: web, port: 443, targetPort: web}
