#!/usr/bin/env bash
# Sets up the machine, builds build/figrender, and renders this repository's own figures.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh
cmake --build build --target figrender
build/figrender build --force
build/figrender doctor
echo "Ready. In your own project, run $PWD/build/figrender"
