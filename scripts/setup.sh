#!/usr/bin/env bash
# Installs what is missing and configures build/: setup.sh [--tests | --package | --fuzz]
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(
    g++ cmake ninja-build pkg-config ca-certificates curl git
    libcli11-dev libcpp-httplib-dev libfmt-dev libfontconfig-dev libharfbuzz-dev libicu-dev
    libmd4c-dev libpugixml-dev librsvg2-dev libcairo2-dev libssl-dev libtomlplusplus-dev
    libuv1-dev libyaml-dev nlohmann-json3-dev libasm-java
    fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core fonts-noto-mono
)
command -v javac >/dev/null || packages+=(default-jdk-headless)
command -v "${GRAPHVIZ_DOT:-dot}" >/dev/null || packages+=(graphviz)
tests=OFF
case ${1:-} in
--tests)
    tests=ON
    packages+=(
        catch2 libpng-dev clang-format clang-tidy shellcheck procps strace unzip python3
        chromium libharfbuzz-bin librsvg2-bin poppler-utils
    )
    ;;
--package) packages+=(dpkg-dev file) ;;
--fuzz) packages+=(clang libclang-rt-dev) ;;
esac

install_debian_packages() {
    local package missing=() sudo=()
    for package in "${packages[@]}"; do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing: ${missing[*]}"
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}

if command -v apt-get >/dev/null; then
    install_debian_packages
elif [[ ! -f build/build.ninja ]]; then
    echo "This is not a Debian system. If the build stops, install your system's equivalents of:"
    echo "${packages[*]}" | fold -s -w 96 | sed 's/^/  /'
fi

if [[ -z ${PLANTUML_JAR:-} && ! -f $HOME/.local/lib/plantuml.jar &&
    ! -f ${XDG_DATA_HOME:-$HOME/.local/share}/figrender/plantuml.jar ]]; then
    scripts/get-plantuml.sh
fi

# Once the tests are configured they stay so; quickstart builds only the program either way.
if [[ ! -f build/build.ninja ]] ||
    { [[ $tests == ON ]] && ! grep -q '^FIGRENDER_TESTS:BOOL=ON' build/CMakeCache.txt; }; then
    cmake -S . -B build -G Ninja -DFIGRENDER_TESTS=$tests --log-level=WARNING
fi
