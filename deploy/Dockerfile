# From the repository's root: docker build -f deploy/Dockerfile -t seti-server:1.1.0 .
# The full image has a C compiler, for the engine.
FROM python:3.11 AS build
WORKDIR /src
COPY pyproject.toml README.md ./
COPY proto proto
COPY service service
COPY clients clients
RUN python -m venv --without-pip /opt/seti
RUN python -m pip --python /opt/seti/bin/python install --no-cache-dir ".[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/seti /opt/seti
COPY deploy/healthcheck.py /opt/seti/healthcheck.py
ENV PATH=/opt/seti/bin:$PATH
ENV SETI_LISTEN=0.0.0.0:50051
ENV SETI_METRICS_LISTEN=0.0.0.0:9464
ENV SETI_WEB_LISTEN=0.0.0.0:8080
ENV SETI_WEB_METRICS_LISTEN=0.0.0.0:9464
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
EXPOSE 50051 8080 9464
ENTRYPOINT ["seti"]
CMD ["serve"]
