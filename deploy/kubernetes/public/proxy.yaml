apiVersion: apps/v1
kind: Deployment
metadata:
  name: seti-proxy
spec:
  template:
    spec:
      containers:
        - name: proxy
          env:
            - {name: PROXY_CERTIFICATE, value: /etc/seti-tls/tls.crt}
          volumeMounts:
            - {name: tls, mountPath: /etc/seti-tls, readOnly: true}
      volumes:
        - name: tls
          secret: {secretName: seti-tls, defaultMode: 0440}
