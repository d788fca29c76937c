# figrender for a Mac or Windows. Build it in a folder that holds the tarball: see docs/install.md.
FROM --platform=linux/amd64 debian:13-slim
RUN apt-get update && apt-get install --yes --no-install-recommends git python3 \
    && rm -rf /var/lib/apt/lists/* \
    && git config --system --add safe.directory /project
ADD figrender-*-linux-x86_64.tar.gz /opt/
RUN ln -s /opt/figrender-*/bin/figrender /usr/local/bin/
WORKDIR /project
ENTRYPOINT ["figrender"]
