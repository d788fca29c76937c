#!/usr/bin/env bash
# Makes the .deb, the tarball and the static figrender-check in build/packages.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh --package
cmake --build build --target figrender figrender-check
cpack --config build/CPackConfig.cmake
cp build/figrender-check build/packages/
rm -rf build/packages/_CPack_Packages
(cd build/packages && sha256sum figrender* | tee SHA256SUMS)
