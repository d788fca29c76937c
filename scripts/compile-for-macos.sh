#!/usr/bin/env bash
# Compiles each folder of src/ for Apple's processors, on Linux, with zig's Clang and libc++ and
# Apple's C headers. Nothing is linked or run.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh
packaging/third-party.sh build/third-party
environment=$PWD/build-macos/environment
mapfile -t libraries < <(packaging/conda/libraries.sh)
scripts/conda-environment.sh "$environment" zig "${libraries[@]}"
cd build-macos
# Only Debian's libuv has the header for macOS.
mkdir -p libuv
cp -R /usr/include/uv.h /usr/include/uv libuv

flags=(-target aarch64-macos.13.3 -c -Wall -Wextra -Werror -Wno-missing-field-initializers
    -Wno-missing-designated-field-initializers -I../src -isystem libuv -isystem ../build/third-party/md4c
    -DFIGRENDER_VERSION=\"\" -DFIGRENDER_LIBRARY_ARCHITECTURE=\"\" -DOPENSSL_SUPPRESS_DEPRECATED)
for folder in include{,/{cairo,freetype2,gdk-pixbuf-2.0,glib-2.0,graphviz,harfbuzz,librsvg-2.0}} lib/glib-2.0/include; do
    flags+=(-isystem "$environment/$folder")
done

export ZIG_GLOBAL_CACHE_DIR=$PWD/cache ZIG_LOCAL_CACHE_DIR=$PWD/cache
"$environment/bin/zig" cc "${flags[@]}" ../src/producers/graphviz/plugin/measure.c
# Each unit is a whole folder: see figrender_lint_unit.
printf '%s\0' ../build/lint/figrender_*.cpp ../build/src/producers/kinds.cpp ../src/*/main.cpp |
    xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" "$environment/bin/zig" c++ -std=c++20 "${flags[@]}"
echo "Every folder compiles for aarch64-macos."
