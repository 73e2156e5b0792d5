# Adds PostgreSQL, as the archive of finished games. See docs/deploying.md.
x-archiving: &archiving
  environment:
    SETI_ARCHIVE: postgresql://seti:${ARCHIVE_PASSWORD:?put it in deploy/.env, from openssl rand -hex 32}@postgres:5432/seti

services:
  # They don't wait for PostgreSQL, since games go on without it.
  seti-1: *archiving
  seti-2: *archiving

  postgres:
    image: postgres:17
    user: "999:999"
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local
    shm_size: 256m
    environment:
      POSTGRES_USER: seti
      POSTGRES_DB: seti
      POSTGRES_PASSWORD: ${ARCHIVE_PASSWORD:?put it in deploy/.env, from openssl rand -hex 32}
      # For pg_dump and the other tools.
      PGUSER: seti
    tmpfs: ["/var/run/postgresql:mode=1777", /tmp]
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [inside]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1]
      interval: 5s
      start_period: 5m
    stop_grace_period: 1m

volumes:
  postgres:
