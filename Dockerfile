# errand with a headless Chromium, as an ordinary user. See docs/install.md.
FROM golang:1.26-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends npm && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# By way of the archive, so that the image has the licence notices too.
ARG VERSION=v0.0.0-docker
RUN make release VERSION="$VERSION" TARGETS="linux/$(go env GOARCH)" \
    && mkdir /errand && tar -xzf dist/errand_*.tar.gz -C /errand --strip-components 1

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        ca-certificates chromium-headless-shell curl fonts-liberation fonts-noto-cjk fonts-noto-color-emoji tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home errand \
    && install -d -o errand -g errand /data /work
COPY --from=build /errand/errand /usr/local/bin/
COPY --from=build /errand/LICENSE /errand/THIRD_PARTY_NOTICES.txt /usr/share/doc/errand/
# Docker's default seccomp profile forbids the namespaces that Chromium's sandbox is made of.
ENV ERRAND_HOME=/data ERRAND_SANDBOX=false
USER 1000:1000
WORKDIR /work
VOLUME /data
EXPOSE 8080
# tini reaps the browser's helpers, and passes on SIGTERM so that the runs in hand can finish.
ENTRYPOINT ["tini", "--", "errand"]
CMD ["serve", "--addr", "0.0.0.0:8080"]
