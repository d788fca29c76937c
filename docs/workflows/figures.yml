# Fails if a figure is stale, cannot be reproduced, or has drifted from its translation.
name: figures
on: [push, pull_request]
permissions:
  contents: read

jobs:
  figures:
    # It has git, Python for generators, and conda for a pinned Graphviz.
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        command: [check, verify, lint]
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/figrender@v0.1.0
        with:
          command: ${{ matrix.command }}
