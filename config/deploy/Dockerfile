# From the top of the repository: docker build -f config/deploy/Dockerfile -t cardnight .
FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 CARDNIGHT_DATA_DIR=/data
# For the recaps' pictures: Japanese, and names in any script.
RUN apt-get update && apt-get install -y --no-install-recommends \
    fonts-ipafont-gothic fonts-noto-color-emoji fonts-noto-core fonts-wqy-microhei libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir -c /source/constraints.txt '/source[scaled]'
RUN useradd --system --uid 10001 cardnight && install -d -o cardnight -m 700 /data

USER cardnight
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", \
    "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["cardnight", "serve", "--host", "0.0.0.0"]
