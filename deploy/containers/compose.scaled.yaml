# Several APIs and workers, with Redis and PostgreSQL. docs/deploy.md says what to put in .env.
name: rommi-scaled

x-service: &service
  restart: unless-stopped
  logging: {driver: local}

x-part: &part
  <<: *service
  build:
    context: ../..
    dockerfile: deploy/containers/Dockerfile
  env_file: .env
  environment:
    ROMMI_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in .env}
    ROMMI_TRUSTED_PROXIES: "1"
    ROMMI_REDIS_URL: redis://:${PASSWORD:?Set PASSWORD in .env}@redis:6379
    ROMMI_ARCHIVE_URL: postgresql://rommi:${PASSWORD}@postgres:5432/rommi
    ROMMI_SIGNING_KEY: ${ROMMI_SIGNING_KEY:?Set ROMMI_SIGNING_KEY in .env}
  depends_on:
    redis: {condition: service_healthy}
    postgres: {condition: service_healthy}
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s

services:
  api:
    <<: *part
    command: [api]
    deploy: {replicas: 2}

  worker:
    <<: *part
    command: [worker]
    deploy: {replicas: 2}

  redis:
    <<: *service
    image: redis:8
    command: >-
      redis-server --requirepass ${PASSWORD}
      --appendonly yes --appendfsync always --maxmemory-policy noeviction
    environment:
      REDISCLI_AUTH: ${PASSWORD}
    volumes: [redis:/data]
    healthcheck:
      test: redis-cli ping | grep PONG
      interval: 2s
      start_period: 5m

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: rommi
      POSTGRES_PASSWORD: ${PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, because the server that sets up a new database listens only on a socket.
      test: pg_isready --host 127.0.0.1 --username rommi
      interval: 2s
      start_period: 5m

  caddy:
    extends: {file: compose.yaml, service: caddy}

networks:
  public:
    enable_ipv6: true

volumes:
  redis:
  postgres:
  certificates:
