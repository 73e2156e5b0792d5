global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yaml

scrape_configs:
  - job_name: seti
    static_configs:
      - targets: ["seti-1:9464", "seti-2:9464"]
  - job_name: seti-web
    static_configs:
      - targets: ["web-1:9464", "web-2:9464"]
  - job_name: seti-proxy
    params:
      no-maint: [empty] # leaves out the proxy's unused places for servers
    static_configs:
      - targets: ["proxy:8404"]
