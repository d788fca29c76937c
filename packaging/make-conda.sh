#!/usr/bin/env bash
# The release build, on Linux or a Mac: make-conda.sh FOLDER
# FOLDER has what make-source.sh wrote, and gets the conda packages. build-release/channel serves them.
set -euo pipefail
folder=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

scripts/conda-environment.sh build-release/rattler rattler-build
rm -rf build-release/{recipe,channel}
mkdir build-release/recipe
# The archive is not at its address until the release is made.
archive=$folder/figrender-$(scripts/version.sh)-source.tar.gz
sed "s,^  url: .*,  url: file://$archive," "$folder/recipe.yaml" >build-release/recipe/recipe.yaml
PATH=$PWD/build-release/rattler/bin:$PATH rattler-build build --recipe build-release/recipe \
    --variant-config packaging/conda/variants.yaml --channel conda-forge --output-dir build-release/channel
install -m 644 build-release/channel/{noarch,*64}/figrender-*.conda "$folder"
