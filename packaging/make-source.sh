#!/usr/bin/env bash
# Writes the source archive, and the conda recipe that names it: make-source.sh FOLDER
# Run scripts/setup.sh first. $GITHUB_REPOSITORY, if set, goes into the recipe's addresses.
set -euo pipefail
folder=$(realpath "$1")
cd "$(dirname "$0")/.."

version=$(scripts/version.sh)
archive=$folder/figrender-$version-source.tar.gz
packaging/third-party.sh build/third-party
{ git ls-files -z && find build/third-party -type f -print0 | sort -z; } |
    tar --create --null --files-from - --owner 0 --group 0 --mtime "@$(git log -1 --format=%ct)" \
        --transform "s,^build/,,;s,^,figrender-$version/," | gzip -n >"$archive"

hash=$(sha256sum <"$archive")
sed -e '/^#/d' -e "s/: VERSION$/: \"$version\"/" -e "s/: SHA256$/: ${hash%% *}/" \
    -e "s,OWNER/figrender,${GITHUB_REPOSITORY:-&}," packaging/conda/recipe.yaml >"$folder/recipe.yaml"
