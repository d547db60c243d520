# One server, behind Caddy for TLS. docs/deploy.md says what to put in .env.
name: rommi

services:
  rommi:
    build:
      context: ../..
      dockerfile: deploy/containers/Dockerfile
    env_file: .env
    environment:
      ROMMI_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in .env}
      ROMMI_TRUSTED_PROXIES: "1"
    volumes: [data:/data]
    networks:
      default:
        aliases: [api]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 60s
    restart: unless-stopped
    logging: {driver: local}

  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: [default, public]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped
    logging: {driver: local}

networks:
  # Without IPv6 here, Docker gives all callers over IPv6 one address, and so one limit.
  public:
    enable_ipv6: true

volumes:
  data:
  certificates:
