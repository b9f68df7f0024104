# `docker compose up` serves on http://localhost:8080. For replicas behind a proxy, see docs/deploy.md.
services:
  mazed:
    build: .
    image: ${MAZED_IMAGE:-mazed}
    # Or Compose would first look for a stranger's image of that name.
    pull_policy: build
    ports:
      - 127.0.0.1:${MAZED_PORT:-8080}:8080
    environment:
      - MAZED_TOKEN
    # The service sizes its worker pool and its memory bounds from these two.
    cpus: ${MAZED_CPUS:-2}
    mem_limit: ${MAZED_MEM_LIMIT:-1g}
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges]
    stop_grace_period: 10s
    restart: unless-stopped
