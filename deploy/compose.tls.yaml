# Ends TLS at the proxy, with tls/tls.crt and tls/tls.key, which user 99 must be able to read.
services:
  proxy:
    environment:
      PROXY_CERTIFICATE: /etc/seti-tls/tls.crt
    volumes:
      - ./tls:/etc/seti-tls:ro
