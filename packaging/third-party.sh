#!/usr/bin/env bash
# Gathers from Debian what a build with conda-forge's packages lacks: third-party.sh FOLDER
# These are the fonts and jars, whose editions reach the pictures, and md4c's source.
# Run scripts/setup.sh first.
set -euo pipefail
folder=$(realpath --canonicalize-missing "$1")
cd "$(dirname "$0")/.."
[[ -d $folder ]] && exit

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{gathered/{fonts,jars,licenses,md4c},lists/partial}

# apt is given a list of its own, so that this needs no root and changes nothing.
fetch_md4c() (
    cd "$work"
    # shellcheck disable=SC2016 # The fields are apt's.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' 'Created-By: Packages' |
        sort -u >sources.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$work/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
        -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" source --download-only --tar-only md4c >/dev/null
    tar --extract --file md4c_*.orig.tar.*z
    cp md4c-*/src/md4c.[ch] gathered/md4c
    cp md4c-*/LICENSE.md gathered/licenses/md4c.txt
)

fetch_md4c
cp -L build/share/figrender/fonts/*.tt? "$work/gathered/fonts"
cp fonts/LICENSE.txt "$work/gathered/licenses/fonts.txt"
cp build/share/figrender/{asm,jlatexmath}*.jar "$work/gathered/jars"
for package in libasm-java libjlatexmath-java; do
    cp "/usr/share/doc/$package/copyright" "$work/gathered/licenses/$package.txt"
done
# Debian's notices only refer to this one.
cp /usr/share/common-licenses/GPL-2 "$work/gathered/licenses"
mkdir -p "$(dirname "$folder")"
mv "$work/gathered" "$folder"
