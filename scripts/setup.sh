#!/usr/bin/env bash
# Installs what is missing and configures build/: setup.sh [--tests | --develop | --package | --fuzz]
# --develop adds the linters and sanitizers, makes warnings errors, and compiles file by file.
set -euo pipefail
cd "$(dirname "$0")/.."

mode=${1:-}
packages=(
    g++ cmake ninja-build pkg-config ca-certificates curl git
    libcli11-dev libcpp-httplib-dev libfast-float-dev libfmt-dev libfontconfig-dev libharfbuzz-dev
    libicu-dev libmd4c-dev libpugixml-dev librsvg2-dev libcairo2-dev libssl-dev libtomlplusplus-dev
    libuv1-dev libyaml-dev nlohmann-json3-dev libasm-java libjlatexmath-java
    libgettextpo-dev libgraphviz-dev libwoff-dev webp-pixbuf-loader fonts-liberation2 fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core fonts-noto-mono
)
command -v javac >/dev/null || packages+=(default-jdk-headless)
command -v "${GRAPHVIZ_DOT:-dot}" >/dev/null || packages+=(graphviz)
for_tests=(catch2 gettext libpng-dev procps strace unzip python3 chromium libharfbuzz-bin librsvg2-bin poppler-utils woff2
    mkdocs python3-hatchling python3-pytest python3-sphinx)
options=(--log-level=WARNING)
[[ -f build/build.ninja ]] || options+=(-G Ninja -DFIGRENDER_TESTS=OFF)
case $mode in
"") ;;
--tests)
    packages+=("${for_tests[@]}")
    options+=(-DFIGRENDER_TESTS=ON)
    ;;
--develop)
    packages+=("${for_tests[@]}" clang clang-format clang-tidy libclang-rt-dev shellcheck)
    options+=(-DFIGRENDER_TESTS=ON -DFIGRENDER_WERROR=ON -DFIGRENDER_UNITY=OFF)
    ;;
--package) packages+=(dpkg-dev file jq patchelf xz-utils) ;;
--fuzz) packages+=(clang libclang-rt-dev libharfbuzz-bin woff2) ;;
*)
    echo "usage: $0 [--tests | --develop | --package | --fuzz]" >&2
    exit 2
    ;;
esac

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# refuse_if_older PACKAGE VERSION
refuse_if_older() {
    local offered
    offered=$(LC_ALL=C apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9]*:\)\{0,1\}\([0-9]\)/\2/p')
    dpkg --compare-versions "${offered:-0}" ge "$2" && return
    echo "This system is too old: figrender needs $1 $2 or later, and apt offers ${offered:-none}." >&2
    echo "Nothing was installed. Use Debian 12 or later, or a container: see docs/install.md." >&2
    exit 1
}

install_with_apt() {
    local package missing=()
    for package in "${packages[@]}"; do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    as_root apt-get update -qq
    refuse_if_older g++ 12
    refuse_if_older cmake 3.24
    refuse_if_older libharfbuzz-dev 4.0
    refuse_if_older librsvg2-dev 2.52
    echo "Installing: ${missing[*]}"
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}

install_with_homebrew() {
    # Homebrew has other editions of the Noto fonts, which would give other bytes.
    if [[ ! -f build/build.ninja && ! -d ${FIGRENDER_FONTS:-} ]]; then
        echo "Set FIGRENDER_FONTS to share/figrender/fonts of the Linux tarball: see docs/install.md." >&2
        exit 1
    fi
    brew install --quiet cmake ninja pkgconf cli11 cpp-httplib fast_float fmt fontconfig harfbuzz icu4c \
        md4c pugixml librsvg cairo openssl@3 tomlplusplus libuv libyaml nlohmann-json openjdk maven \
        gettext graphviz woff2 catch2 poppler
    JAVA_HOME=${JAVA_HOME:-$(brew --prefix openjdk)}
    export JAVA_HOME CMAKE_PREFIX_PATH
    CMAKE_PREFIX_PATH=$(brew --prefix icu4c):$(brew --prefix openssl@3):$(brew --prefix gettext)
    for artifact in org.ow2.asm:asm{,-commons}:9.8 org.scilab.forge:jlatexmath{,-font-greek,-font-cyrillic}:1.0.7; do
        mvn --quiet dependency:copy -Dartifact="$artifact" -DoutputDirectory=build/jars -Dmdep.stripVersion
    done
    options+=(-DFIGRENDER_JAR_DIRS="$PWD/build/jars" ${FIGRENDER_FONTS:+"-DFIGRENDER_FONT_DIRS=$FIGRENDER_FONTS"})
}

if command -v apt-get >/dev/null; then
    install_with_apt
elif command -v brew >/dev/null; then
    install_with_homebrew
elif [[ ! -f build/build.ninja ]]; then
    echo "This system has neither apt nor Homebrew. If the build stops, install its equivalents of:"
    echo "${packages[*]}" | fold -s -w 96 | sed 's/^/  /'
fi

if [[ -z ${PLANTUML_JAR:-} && ! -f $HOME/.local/lib/plantuml.jar &&
    ! -f ${XDG_DATA_HOME:-$HOME/.local/share}/figrender/plantuml.jar ]]; then
    scripts/get-plantuml.sh
fi

# Debian 12 has no ruff, and its MkDocs and Sphinx are too old to check types against.
[[ $mode != --develop ]] || scripts/conda-environment.sh build/python-linters ruff mypy mkdocs sphinx types-docutils

# An option stays as it was last given, so that a plain set-up does not undo --develop.
cmake -S . -B build "${options[@]}" >/dev/null
