# From the repository's root: docker build -f infra/deploy/Dockerfile -t turnbook .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip=true package

FROM eclipse-temurin:17-jre
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 turnbook \
    && useradd --uid 10001 --gid 10001 --no-log-init --create-home turnbook \
    && install -d -o turnbook -g turnbook -m 700 /data
COPY --from=build /source/infra/target/turnbook.jar /opt/turnbook.jar

USER 10001:10001
# "container" keeps the first admin key out of the log, also when the container has a terminal.
ENV TURNBOOK_DATA=/data TURNBOOK_HOST=0.0.0.0 container=oci
VOLUME /data
EXPOSE 4318 4317
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD curl --fail --silent "http://127.0.0.1:${TURNBOOK_PORT:-4318}/health" || exit 1
ENTRYPOINT ["java", "-jar", "/opt/turnbook.jar"]
CMD ["serve"]
