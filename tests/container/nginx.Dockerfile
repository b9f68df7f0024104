# nginx, for the example in docs/deploy.md.
ARG BASE=docker.io/library/debian:bookworm-slim

FROM ${BASE}
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends nginx-light
CMD ["nginx", "-g", "daemon off;"]
