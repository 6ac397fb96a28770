# From the repository's root: docker build -f docker/Dockerfile -t sandglass .
# With --build-arg BINARY=released it takes the binary from dist/ and compiles nothing.
ARG BASE=debian:12-slim
ARG BINARY=compiled
ARG BUILDPLATFORM

FROM ${BASE} AS compiled
WORKDIR /src
COPY scripts/lib/setup.sh scripts/lib/
RUN bash -euc 'source scripts/lib/setup.sh; need_build_packages'

COPY . .
ARG SANDGLASS_CMAKE_FLAGS
ARG CCACHE_DIR=/var/cache/ccache
ARG LANG
# The secret is for networks that inspect TLS: a bundle of authorities for npm to trust.
RUN --mount=type=cache,target=/var/cache/ccache --mount=type=secret,id=ca-bundle \
    if [ -f /run/secrets/ca-bundle ]; then export NODE_EXTRA_CA_CERTS=/run/secrets/ca-bundle; fi \
    && scripts/install /staged/usr

FROM --platform=${BUILDPLATFORM} ${BASE} AS released
ARG TARGETARCH
COPY dist/sandglass_*_${TARGETARCH}.deb /
RUN dpkg-deb --extract /sandglass_*.deb /staged

FROM ${BINARY} AS binary

# Health checks written for DynamoDB Local run curl or bash inside the container. The packages are
# only unpacked, so an image for another processor needs no emulator.
FROM --platform=${BUILDPLATFORM} ${BASE} AS system
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends mmdebstrap
ARG TARGETARCH
RUN . /etc/os-release \
    && mmdebstrap --variant=extract --mode=chrootless --architectures="${TARGETARCH}" \
       --include='?essential' --include=curl,libmodpbase64-0,libstdc++6,mawk "${VERSION_CODENAME}" /system
WORKDIR /system
# A named volume takes its owner from the folder that it covers, so data/ is made here.
RUN rm -rf usr/share/info usr/share/locale usr/share/man \
    && cp usr/share/base-passwd/passwd.master etc/passwd \
    && cp usr/share/base-passwd/group.master etc/group \
    && echo 'dynamodblocal:*:1000:1000::/home/dynamodblocal:/bin/sh' >>etc/passwd \
    && echo 'dynamodblocal:*:1000:' >>etc/group \
    && install -d -o 1000 -g 1000 home/dynamodblocal home/dynamodblocal/data \
    && install -d usr/local/bin \
    && ln -s sandglass usr/local/bin/java \
    && ln -s mawk usr/bin/awk

FROM scratch
LABEL org.opencontainers.image.title="Sandglass" \
      org.opencontainers.image.description="A local DynamoDB in which time can be moved" \
      org.opencontainers.image.licenses="Apache-2.0"
COPY --from=system /system/ /
COPY --from=binary /staged/usr/ /usr/local/

USER 1000:1000
WORKDIR /home/dynamodblocal
ENV PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
# The URL file leads `sandglass health` to the port that the command chose.
ENV SANDGLASS_HOST=* SANDGLASS_URL_FILE=/tmp/sandglass.url
EXPOSE 8000
# Services often share one env file, whose endpoint would send the check to another server.
HEALTHCHECK --interval=2s --timeout=5s --start-period=60s \
    CMD ["env", "AWS_ENDPOINT_URL=", "AWS_ENDPOINT_URL_DYNAMODB=", "sandglass", "health"]
ENTRYPOINT ["java"]
CMD ["-jar", "DynamoDBLocal.jar", "-inMemory"]
