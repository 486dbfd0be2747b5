# Put DISCORD_TOKEN in .env, then: docker compose up --detach --build
# docs/hosting.md says how to add PostgreSQL.
services:
  bot:
    build: .
    env_file:
      - path: .env
        format: raw # Compose would turn an unset ${NAME} into nothing, where the bot refuses it.
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    logging:
      driver: local # It rotates.
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles:
      - postgres
    image: postgres:17
    environment:
      POSTGRES_USER: battleship
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on its socket.
      test: pg_isready --host 127.0.0.1 --username battleship
      interval: 5s
      start_period: 60s

volumes:
  data:
  postgres:
