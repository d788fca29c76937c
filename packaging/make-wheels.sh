#!/usr/bin/env bash
# Packs the tree of make-tree.sh and packaging/python as wheels: make-wheels.sh TREE FOLDER
# An index takes no file over 100 MB, so there are three. They unpack into one folder.
set -euo pipefail
tree=$(realpath "$1")
folder=$(realpath "$2")
cd "$(dirname "$0")/.."

scripts/conda-environment.sh build-release/python hatchling wheel
python=$PWD/build-release/python/bin/python
version=$(scripts/version.sh)
platform=manylinux_$(packaging/conda/toolchain.sh c_stdlib_version | tr . _)_$(uname -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
main=$work/figrender-$version

# pack NAME PLATFORM
pack() {
    printf '%s\n' 'Wheel-Version: 1.0' 'Generator: figrender' 'Root-Is-Purelib: false' "Tag: py3-none-$2" \
        >"$work/$1-$version/$1-$version.dist-info/WHEEL"
    "$python" -m wheel pack --dest-dir "$folder" "$work/$1-$version"
}

# split_off PART PLATFORM PATH: moves PATH of the tree to the wheel figrender-PART.
split_off() {
    local name=figrender_$1
    local root=$work/$name-$version
    mkdir -p "$root/$name-$version.dist-info" "$(dirname "$root/figrender/tree/$3")"
    mv "$main/figrender/tree/$3" "$root/figrender/tree/$3"
    printf '%s\n' 'Metadata-Version: 2.1' "Name: figrender-$1" "Version: $version" \
        "Summary: A part of figrender, which installs it" >"$root/$name-$version.dist-info/METADATA"
    pack "$name" "$2"
    echo "Requires-Dist: figrender-$1==$version" >>"$main/figrender-$version.dist-info/METADATA"
}

(cd packaging/python && "$python" -m hatchling build --target wheel --directory "$work" >/dev/null)
"$python" -m wheel unpack --dest "$work" "$work"/*.whl
# A wheel can hold no link.
cp -RL "$tree" "$main/figrender/tree"
printf '\n%s\n' '[console_scripts]' 'figrender = figrender.__main__:main' >>"$main/figrender-$version.dist-info/entry_points.txt"
split_off fonts any share/figrender/fonts
split_off java "$platform" share/figrender/tools/java
pack figrender "$platform"
