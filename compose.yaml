# The several-machine set-up, on one host: a server, two workers and the three services. See docs/deploying.md.
name: errand

x-errand: &errand
  build: .
  restart: unless-stopped
  # Longer than --drain, so that the runs in hand can finish.
  stop_grace_period: 40s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    postgres: {condition: service_healthy}
    temporal: {condition: service_healthy}
    s3: {condition: service_healthy}
  environment:
    ERRAND_TOKEN: ${ERRAND_TOKEN:?put it in .env, as docs/deploying.md shows}
    ERRAND_KEY: ${ERRAND_KEY:?put it in .env, as docs/deploying.md shows}
    TEMPORAL_ADDRESS: temporal:7233
    ERRAND_DATABASE_URL: postgres://errand:${SERVICES_PASSWORD:?put it in .env, as docs/deploying.md shows}@postgres:5432/errand
    ERRAND_BLOB_URL: s3://errand
    AWS_ENDPOINT_URL: http://s3:8333
    AWS_ACCESS_KEY_ID: errand
    AWS_SECRET_ACCESS_KEY: ${SERVICES_PASSWORD}
    ERRAND_MODEL: ${ERRAND_MODEL:-}
    OPENAI_API_KEY: ${OPENAI_API_KEY:-}
    OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
    OPENAI_MODEL: ${OPENAI_MODEL:-}
    AZURE_OPENAI_API_KEY: ${AZURE_OPENAI_API_KEY:-}
    AZURE_OPENAI_ENDPOINT: ${AZURE_OPENAI_ENDPOINT:-}
    AZURE_OPENAI_RESOURCE_NAME: ${AZURE_OPENAI_RESOURCE_NAME:-}
    AZURE_OPENAI_DEPLOYMENT_NAME: ${AZURE_OPENAI_DEPLOYMENT_NAME:-}
    AZURE_OPENAI_API_VERSION: ${AZURE_OPENAI_API_VERSION:-}
    GEMINI_API_KEY: ${GEMINI_API_KEY:-}
    GOOGLE_GEMINI_BASE_URL: ${GOOGLE_GEMINI_BASE_URL:-}
    ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
    ANTHROPIC_WORKSPACE_ID: ${ANTHROPIC_WORKSPACE_ID:-}
    ANTHROPIC_BASE_URL: ${ANTHROPIC_BASE_URL:-}
    ERRAND_EMBEDDING_MODEL: ${ERRAND_EMBEDDING_MODEL:-}
    ERRAND_EMBEDDING_URL: ${ERRAND_EMBEDDING_URL:-}
    ERRAND_EMBEDDING_KEY: ${ERRAND_EMBEDDING_KEY:-}

services:
  server:
    <<: *errand
    command: [serve, --addr, "0.0.0.0:8080"]
    ports: ["127.0.0.1:8080:8080"]
    healthcheck:
      test: [CMD, curl, -fsS, "http://127.0.0.1:8080/api/health"]
      interval: 10s

  worker:
    <<: *errand
    command: [worker, --concurrency, "2"]
    deploy: {replicas: 2}

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: errand
      POSTGRES_PASSWORD: ${SERVICES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which the image's first start leaves closed until the database is made.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, errand]
      interval: 2s
      retries: 30

  # The development server. For production, run a Temporal cluster.
  temporal:
    image: temporalio/temporal:1.7.0
    restart: unless-stopped
    command: [server, start-dev, --headless, --ip, 0.0.0.0, --db-filename, /home/temporal/temporal.db]
    volumes: ["temporal:/home/temporal"]
    healthcheck:
      test: [CMD, temporal, operator, namespace, describe, --namespace, default]
      interval: 2s
      retries: 30

  # All but its S3 port stays on the container's loopback: the others ask for no password, and the workers' pages could reach them.
  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: [server, -ip=127.0.0.1, -ip.bind=127.0.0.1, -master.telemetry=false, -volume.max=100, -s3, -s3.ip.bind=0.0.0.0, -s3.port.iceberg=0]
    environment:
      AWS_ACCESS_KEY_ID: errand
      AWS_SECRET_ACCESS_KEY: ${SERVICES_PASSWORD}
    volumes: ["s3:/data"]
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:8333/healthz"]
      interval: 2s
      retries: 60

volumes:
  postgres:
  temporal:
  s3:
