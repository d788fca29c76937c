# Builds the conda package on a Mac, and compares its figures with those that Linux committed.
# A release does not wait for it.
name: macos
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read

jobs:
  source:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends git curl ca-certificates bzip2
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/setup.sh --package && mkdir build/packages && packaging/make-source.sh build/packages
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: build/packages

  package:
    needs: source
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/download-artifact@v4
        with:
          name: source
          path: build/packages
      - run: packaging/make-conda.sh build/packages
      - uses: actions/upload-artifact@v4
        with:
          name: conda-packages
          path: build/packages/*.conda
      - run: |
          scripts/conda-environment.sh build/installed --channel "file://$PWD/build-release/channel" figrender
          build/installed/bin/figrender setup
          build/installed/bin/figrender verify
