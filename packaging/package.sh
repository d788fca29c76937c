#!/usr/bin/env bash
# Makes the .deb, the self-contained tarball and the static figrender-check in build/packages.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh --package
cmake --build build --target figrender
rm -rf build/packages
cpack --config build/CPackConfig.cmake
rm -rf build/packages/_CPack_Packages
cp build/figrender-check build/packages/
packaging/make-tarball.sh build/packages
(cd build/packages && sha256sum figrender* | tee SHA256SUMS)
