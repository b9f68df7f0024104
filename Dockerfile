# Any Debian or Ubuntu image will do as the base. It is only built on: the result starts from scratch.
ARG BASE=docker.io/library/debian:bookworm-slim

FROM ${BASE} AS build
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      gcc libc6-dev make cmake pkg-config libmicrohttpd-dev libcjson-dev libpng-dev libzip-dev
WORKDIR /src
COPY . .
RUN cmake -S . -B /build -DCMAKE_BUILD_TYPE=Release \
 && cmake --build /build --target mazed --parallel "$(nproc)" \
 && strip /build/mazed \
 && scripts/packaging/make-rootfs /build/mazed /rootfs

FROM scratch
LABEL org.opencontainers.image.title="mazed" \
      org.opencontainers.image.description="An HTTP JSON service that solves maze problems"
COPY --from=build /rootfs /
ENV PATH=/usr/bin MAZED_HOST=::
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=2s CMD ["mazed", "health"]
ENTRYPOINT ["mazed"]
CMD ["serve"]
