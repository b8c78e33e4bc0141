# Debian, since the data folder's lock and ONNX Runtime need glibc.
FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN node scripts/build.mjs
# The package's own files, with only the packages that it runs on, at their locked versions.
RUN npm pack --ignore-scripts --silent \
 && mkdir /app \
 && tar -xzf runlens-*.tgz -C /app --strip-components=1 \
 && cp package-lock.json /app \
 && cd /app \
 && npm ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-bookworm-slim
# For tasks in repositories. The sandbox also needs options of the container's: see docs/sandbox.md.
RUN apt-get update \
 && apt-get install -y --no-install-recommends bubblewrap ca-certificates git openssh-client \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /app
RUN ln -s /app/dist/cli.js /usr/local/bin/runlens && install -d -o node -g node -m 700 /data
ENV RUNLENS_HOME=/data RUNLENS_CACHE=/data/cache
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:3000/api/health').then(({ ok }) => process.exit(ok ? 0 : 1), () => process.exit(1))"]
# No shell and no npm in between, so SIGTERM reaches RunLens, which hands its runs over.
ENTRYPOINT ["runlens"]
CMD ["serve", "--host", "0.0.0.0", "--no-open", "--no-link"]
