# From the repository's root: docker build --file deploy/containers/Dockerfile --tag rommi .
FROM debian:trixie-slim AS base
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 redis-server tini \
    && rm -rf /var/lib/apt/lists/*

FROM base AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
COPY . /source
RUN python3 -m venv /opt/rommi \
    && /opt/rommi/bin/pip install --no-cache-dir --constraint /source/constraints.txt '/source[postgres]'

FROM base
COPY --from=build /opt/rommi /opt/rommi
RUN groupadd --gid 10001 rommi && useradd --uid 10001 --gid rommi rommi \
    && install --directory --owner rommi --group rommi --mode 700 /data
ENV PATH=/opt/rommi/bin:$PATH ROMMI_DATA=/data ROMMI_HOST=0.0.0.0
USER 10001:10001
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["tini", "--", "rommi"]
CMD ["serve"]
