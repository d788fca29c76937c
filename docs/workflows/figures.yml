# Fails if a figure is stale, cannot be reproduced, or has drifted from its translation.
name: figures
on: [push, pull_request]
permissions:
  contents: read

jobs:
  figures:
    # Any x86-64 Linux runner will do. This one has git, and Python for generators.
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        command: [check, verify, lint]
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/figrender@v0.2.0
        with:
          command: ${{ matrix.command }}
