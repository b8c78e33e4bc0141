# The web app, two workers and Postgres. Settings and secrets go in .env: see docs/operating.md.
name: runlens

x-runlens: &runlens
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  env_file: .env
  environment:
    RUNLENS_TOKEN: ${RUNLENS_TOKEN:?set it in .env}
    DATABASE_URL: postgres://runlens:${POSTGRES_PASSWORD:?set it in .env}@postgres/runlens
  # For the configuration file, custom skills and the embedding models. Runs and uploads are in Postgres.
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy

services:
  web:
    <<: *runlens
    ports:
      - 127.0.0.1:${RUNLENS_PORT:-3000}:3000

  worker:
    <<: *runlens
    command: [worker, --host, 0.0.0.0, --port, "3000"]
    deploy:
      replicas: 2

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: runlens
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image's first, temporary server does not listen on.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, runlens]
      interval: 5s
      retries: 20

volumes:
  data:
  postgres:
