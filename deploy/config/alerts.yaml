groups:
  - name: seti
    rules:
      - alert: SetiUnreachable
        expr: absent(haproxy_backend_active_servers{proxy="replicas"} > 0)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The proxy is down, or has no healthy replica. Nobody can play.

      - alert: SetiReplicaDown
        expr: up{job="seti"} == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} doesn't answer. Read its log."

      - alert: SetiStoreDown
        expr: seti_store_up < 1
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} can't write to Redis, or to a part of it."

      - alert: SetiStoreFull
        expr: sum(rate(seti_refusals_total{reason="STORE_FULL"}[5m])) > 0
        labels: {severity: critical}
        annotations:
          summary: Redis is full, and new games are refused. Raise maxmemory.

      - alert: SetiFaults
        expr: increase(seti_faults_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} met a fault in itself or in stored data. Read its log."

      - alert: SetiSlowMoves
        expr: histogram_quantile(0.99, sum by (le) (rate(seti_move_seconds_bucket[5m]))) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One move in a hundred takes over 100 ms. Check Redis' disk and the replicas' CPU.

      - alert: SetiReplicaBusy
        expr: rate(process_cpu_seconds_total{job="seti"}[5m]) > 0.7
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is near the one core that it can use. Add replicas."

      - alert: SetiOutboxBehind
        expr: max(seti_outbox_changes) > 100
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Ratings, histories and the lobby lag behind the games. Read the replicas' logs.

      - alert: SetiWakeupsDown
        expr: seti_wakeups_up == 0 and seti_store_up == 1
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} hears nothing on Redis' pub/sub, so turns arrive late."

      - alert: SetiLogLost
        expr: increase(seti_log_lines_lost_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} can't write its log. Check the disk or the collector."

      - alert: SetiArchiveDown
        expr: seti_archive_down == 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} can't use the archive. Finished games wait in Redis."

      - alert: SetiArchiveBehind
        expr: max(seti_archive_backlog_games) > 500
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Finished games pile up in Redis. Check the database, and the replicas' spare CPU.

      - alert: SetiWebUnreachable
        expr: haproxy_backend_active_servers{proxy="gateways"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The proxy has no healthy gateway. Nobody can play in a browser.

      - alert: SetiGatewayDown
        expr: up{job="seti-web"} == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} doesn't answer. Read its log."

      - alert: SetiWebFaults
        expr: increase(seti_web_faults_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} failed on a call or a page. Read its log."
