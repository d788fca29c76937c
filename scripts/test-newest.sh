#!/usr/bin/env bash
# Builds with the release's toolchain and conda-forge's newest libraries, in build-newest/, and runs
# the tests and goldens there. Arguments go to ctest. Remove the folder to get newer libraries.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh --tests
packaging/third-party.sh build/third-party
environment=$PWD/build-newest/environment
mapfile -t libraries < <(packaging/conda/libraries.sh)
scripts/conda-environment.sh "$environment" \
    "gxx_linux-64=$(packaging/conda/toolchain.sh cxx_compiler_version)" \
    "sysroot_linux-64=$(packaging/conda/toolchain.sh c_stdlib_version)" \
    cmake ninja pkg-config catch2 libpng "${libraries[@]}"

# Only the build sees the environment. The tests use the machine's Java, dot, fonts and browser.
(
    PATH=$environment/bin:$PATH
    compiler=$(uname -m)-conda-linux-gnu
    # The libraries need a later libstdc++ than the compiler's own, and get it when they are loaded.
    CC=$compiler-gcc CXX=$compiler-g++ cmake -B build-newest -G Ninja --log-level=WARNING \
        -DCMAKE_PREFIX_PATH="$environment" -DFIGRENDER_THIRD_PARTY="$PWD/build/third-party" \
        -DFIGRENDER_FONT_DIRS=/usr/share/fonts -DFIGRENDER_STATIC_CHECK=OFF \
        -DCMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined >/dev/null
    cmake --build build-newest
)
build-newest/figrender -C tests/goldens setup
FIGRENDER_REQUIRE_GOLDENS=1 ctest --test-dir build-newest --parallel "$(getconf _NPROCESSORS_ONLN)" \
    --output-on-failure --no-tests=error "$@"
build-newest/figrender verify
