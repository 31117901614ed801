# The scaled deployment on one machine. docs/server.md says what to put in .env.
name: cardnight

x-cardnight: &cardnight
  build:
    context: ../..
    dockerfile: config/deploy/Dockerfile
  restart: unless-stopped
  init: true
  environment:
    CARDNIGHT_URL: ${CARDNIGHT_URL:-https://${DOMAIN:?}}
    CARDNIGHT_SECRET_KEY: ${CARDNIGHT_SECRET_KEY:?}
    CARDNIGHT_PROXIES: 172.28.77.0/24 ${CARDNIGHT_PROXIES:-}
    DATABASE_URL: ${DATABASE_URL:-postgres://cardnight:${POSTGRES_PASSWORD:?}@postgres/cardnight}
    REDIS_URL: ${REDIS_URL:-redis://redis:6379/0}
    # Where the volume is. To move the data, change the volume.
    CARDNIGHT_DATA_DIR: /data
    # A name with no value is passed on from .env, and stays unset if it is not there.
    CARDNIGHT_DEBUG:
    CARDNIGHT_HOSTS:
    CARDNIGHT_INVITED_ONLY:
    CARDNIGHT_PUBLIC_PLAY:
    CARDNIGHT_DAILY_DEAL:
    CARDNIGHT_MAIL_FROM:
    CARDNIGHT_NOTICE_HOSTS:
    CARDNIGHT_PACE:
    CARDNIGHT_SMTP_URL:
  volumes:
    - data:/data

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  web:
    <<: *cardnight
    deploy:
      replicas: 2
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started

  # Each web process has a worker of its own, so this one only adds capacity.
  worker:
    <<: *cardnight
    command: celery -A config.celery worker --pool threads
    healthcheck:
      disable: true
    depends_on:
      web:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: cardnight
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U cardnight
      interval: 5s
    volumes:
      - postgres:/var/lib/postgresql/data

  # It holds nothing that cannot be lost.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.77.0/24

volumes:
  certificates:
  data:
  postgres:
