FROM python:3.13-slim AS build
WORKDIR /src
COPY pyproject.toml hatch_build.py constraints.txt README.md ./
COPY clients clients
COPY migrations migrations
COPY service service
RUN python -m venv /opt/rouge-forty \
    && /opt/rouge-forty/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home rouge-forty \
    && install -d -o rouge-forty /data
COPY --from=build /opt/rouge-forty /opt/rouge-forty
ENV PATH=/opt/rouge-forty/bin:$PATH
# The solver is compiled for the processor that runs it: once for each volume, not in the image.
ENV NUMBA_CACHE_DIR=/data/solver-cache
# For sslrootcert=system, since the binary psycopg does not look here by itself.
ENV SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt
USER 10001
# The default SQLite file lands here.
VOLUME /data
WORKDIR /data
EXPOSE 8000
# Not urllib, which would send the request to any http_proxy.
HEALTHCHECK --interval=10s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, sys; c = h.HTTPConnection('127.0.0.1:8000'); c.request('GET', '/readyz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["rouge-forty"]
CMD ["serve", "--host", "0.0.0.0"]
