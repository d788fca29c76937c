#!/usr/bin/env bash
# Sets up the machine, builds build/figrender, and renders a copy of this repository's own figures.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh
cmake --build build --target figrender

rm -rf build/example
mkdir build/example
cp -R figures figrender.toml build/example
build/figrender -C build/example
build/figrender -C build/example doctor
echo "Ready. The figures are in build/example/docs. In your own project, run $PWD/build/figrender"
