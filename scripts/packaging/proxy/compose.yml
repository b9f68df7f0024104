# Replicas behind HAProxy, on the same port as the single service:
#
#   docker compose -f docker-compose.yml -f scripts/packaging/proxy/compose.yml up
services:
  mazed:
    ports: !reset []
    scale: ${MAZED_REPLICAS:-2}

  proxy:
    build: scripts/packaging/proxy
    image: ${MAZED_IMAGE:-mazed}-proxy
    pull_policy: build
    ports:
      - 127.0.0.1:${MAZED_PORT:-8080}:8080
    depends_on: [mazed]
    mem_limit: 512m
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges]
    stop_grace_period: 10s
    restart: unless-stopped
