name: rouge-forty

services:
  service:
    build: .
    environment:
      - ROUGE_FORTY_DATABASE_URL=${ROUGE_FORTY_DATABASE_URL:-postgresql://rouge_forty@postgres/rouge_forty}
      # Apart from the URL, so that it may hold any character.
      - PGPASSWORD=${POSTGRES_PASSWORD:-rouge_forty}
      - ROUGE_FORTY_ADMIN_TOKEN=${ROUGE_FORTY_ADMIN_TOKEN:-}
      - ROUGE_FORTY_CORS_ORIGINS=${ROUGE_FORTY_CORS_ORIGINS:-}
      - ROUGE_FORTY_KEEP_ALIVE_SECONDS=${ROUGE_FORTY_KEEP_ALIVE_SECONDS:-}
      - ROUGE_FORTY_LOG_LEVEL=${ROUGE_FORTY_LOG_LEVEL:-}
      - ROUGE_FORTY_MAX_SEARCHES=${ROUGE_FORTY_MAX_SEARCHES:-}
      - ROUGE_FORTY_MAX_STREAMS=${ROUGE_FORTY_MAX_STREAMS:-}
      - ROUGE_FORTY_METRICS_TOKEN=${ROUGE_FORTY_METRICS_TOKEN:-}
      - ROUGE_FORTY_RATE_LIMIT=${ROUGE_FORTY_RATE_LIMIT:-}
      - ROUGE_FORTY_READ_CONNECTIONS=${ROUGE_FORTY_READ_CONNECTIONS:-}
      - ROUGE_FORTY_ROOT_PATH=${ROUGE_FORTY_ROOT_PATH:-}
      - ROUGE_FORTY_STORAGE_LIMIT=${ROUGE_FORTY_STORAGE_LIMIT:-}
      - ROUGE_FORTY_WARM_UP=${ROUGE_FORTY_WARM_UP:-}
      # A proxy on the host calls from the gateway, which `auto` trusts while BIND_ADDRESS is a
      # loopback address. With any other, anyone may call from there.
      - ROUGE_FORTY_TRUSTED_PROXIES=${ROUGE_FORTY_TRUSTED_PROXIES:-auto}
      - BIND_ADDRESS=${BIND_ADDRESS:-127.0.0.1}
    ports:
      - "${BIND_ADDRESS:-127.0.0.1}:${PORT:-8000}:8000"
    volumes:
      # The compiled solver.
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped

  # It publishes no port: only the service can reach it.
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: rouge_forty
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-rouge_forty}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which is off while a new database is still being set up.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=rouge_forty"]
      interval: 5s
      timeout: 5s
      retries: 20
    restart: unless-stopped

volumes:
  data:
  postgres:
