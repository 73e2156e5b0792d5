# Two replicas and two gateways behind HAProxy, with Redis and Prometheus. See docs/deploying.md.
name: seti

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 100000
  logging:
    driver: local

x-seti: &seti
  <<: *confined
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  stop_grace_period: 30s

x-replica: &replica
  <<: *seti
  env_file:
    - path: settings.env
      required: false
  environment:
    SETI_REDIS: redis://:${REDIS_PASSWORD:?put it in deploy/.env, from openssl rand -hex 32}@redis:6379
    SETI_ADMIN_TOKEN: ${SETI_ADMIN_TOKEN:?put it in deploy/.env, from openssl rand -hex 32}
    # Docker picks the proxy's address from these. Never publish a replica's own port.
    SETI_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  networks:
    inside:
      aliases: [replicas]
  depends_on:
    redis:
      condition: service_healthy
  healthcheck:
    test: [CMD, python, /opt/seti/healthcheck.py, "127.0.0.1:50051"]
    interval: 10s
    timeout: 10s
    start_period: 30s

x-gateway: &gateway
  <<: *seti
  command: [web]
  env_file:
    - path: web.env
      required: false
  environment:
    SETI_WEB_SERVER: proxy:50052
    # As for the replicas: never publish a gateway's own port, nor the proxy's 50052.
    SETI_WEB_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  networks:
    inside:
      aliases: [gateways]
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import http.client as h; c = h.HTTPConnection("127.0.0.1:8080"); c.request("GET", "/healthz"); exit(c.getresponse().status != 200)
    interval: 10s
    timeout: 10s
    start_period: 30s

services:
  # Two services, since Compose would restart the copies of one all at once.
  seti-1: *replica
  seti-2: *replica
  web-1: *gateway
  web-2: *gateway

  redis:
    <<: *confined
    image: redis:8
    user: "999:999"
    command:
      - redis-server
      - /etc/seti/redis.conf
      - --maxmemory
      - ${REDIS_MAXMEMORY:-1gb}
      - --requirepass
      - ${REDIS_PASSWORD:?put it in deploy/.env, from openssl rand -hex 32}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?put it in deploy/.env, from openssl rand -hex 32}
    volumes:
      - ./config/redis.conf:/etc/seti/redis.conf:ro
      - redis:/data
    networks: [inside]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s
      start_period: 5m
    stop_grace_period: 1m

  proxy:
    <<: *confined
    image: haproxy:3.0
    command: [haproxy, -f, /etc/seti/haproxy.cfg]
    environment:
      PROXY_LISTEN: 0.0.0.0:50051
      PROXY_STATUS_LISTEN: 0.0.0.0:8404
      PROXY_REPLICAS: replicas:50051
      PROXY_WEB_LISTEN: 0.0.0.0:8080
      PROXY_GATEWAYS: gateways:8080
      PROXY_INNER_LISTEN: 0.0.0.0:50052
    volumes:
      - ./config/haproxy.cfg:/etc/seti/haproxy.cfg:ro
      - ./config/unavailable.http:/etc/seti/unavailable.http:ro
      - ./config/unavailable-web.http:/etc/seti/unavailable-web.http:ro
    ports:
      - ${PUBLISH_GAMES:-127.0.0.1:50051}:50051
      - ${PUBLISH_WEB:-127.0.0.1:8080}:8080
    networks: [outside, inside]

  prometheus:
    <<: *confined
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/seti/prometheus.yaml
      - --storage.tsdb.path=/prometheus
    volumes:
      - ./config/prometheus.yaml:/etc/seti/prometheus.yaml:ro
      - ./config/alerts.yaml:/etc/seti/alerts.yaml:ro
      - prometheus:/prometheus
    ports:
      - ${PUBLISH_PROMETHEUS:-127.0.0.1:9090}:9090
    networks: [outside, inside]

networks:
  outside:
  inside:
    internal: true

volumes:
  redis:
  prometheus:
