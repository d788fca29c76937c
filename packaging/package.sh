#!/usr/bin/env bash
# Makes every file of a release in build/packages. It needs Debian, and micromamba, mamba or conda.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=build/packages
name=figrender-$(scripts/version.sh)-linux-$(uname -m)

# refuse_if_over MEGABYTES FILE...
refuse_if_over() {
    if find "${@:2}" -size "+$(($1 * 1000000))c" | grep .; then
        echo "This is over $1 MB." >&2
        exit 1
    fi
}

# With Debian's libraries: the .deb, and the static figrender-check.
scripts/setup.sh --package
cmake --build build --target figrender
rm -rf $packages build/third-party
cpack --config build/CPackConfig.cmake
rm -rf $packages/_CPack_Packages
cp build/figrender-check $packages

# With conda-forge's: all the rest, from one build.
packaging/make-source.sh $packages
packaging/make-conda.sh $packages
packaging/make-tree.sh "build-release/$name"
tar --create --directory build-release --owner 0 --group 0 --sort name "$name" | gzip -9n >"$packages/$name.tar.gz"
packaging/make-wheels.sh "build-release/$name" $packages

refuse_if_over 160 "$packages/$name.tar.gz"
refuse_if_over 100 $packages/*.whl
(cd $packages && sha256sum figrender* | tee SHA256SUMS)
