#!/usr/bin/env bash
# Puts the release build and all that it needs, apart from glibc, in one folder that can be moved:
# make-tree.sh TREE. The tarball and the wheels hold that. Run make-conda.sh first.
set -euo pipefail
tree=$(realpath --canonicalize-missing "$1")
cd "$(dirname "$0")/.."

# Some libraries remember where they were installed, and look for plug-ins there. So this is not in
# /tmp, where anyone on a user's machine could make a folder of the same name.
work=$PWD/build-release/work
environment=$work/environment
tools=$tree/share/figrender/tools
licences=$tree/share/licenses
glibc=$(packaging/conda/toolchain.sh c_stdlib_version)

# copy_licence RECORD: that of the package which a file of conda-meta/ stands for.
copy_licence() {
    local texts name
    texts=$(jq --raw-output .link.source "$1")/info/licenses
    name=$(jq --raw-output .name "$1")
    mkdir -p "$licences/$name"
    jq --raw-output '"\(.name) \(.version), from conda-forge: \(.license)"' "$1" >"$licences/$name/PACKAGE.txt"
    [[ ! -d $texts ]] || cp -RL "$texts/." "$licences/$name"
}

add_figrender() {
    local record=("$environment"/conda-meta/figrender-[0-9]*.json)
    jq --raw-output '.files[] | select(startswith("etc/") | not)' "${record[0]}" |
        (cd "$environment" && xargs -d '\n' cp --parents --target-directory "$tree")
    cp -RL build/third-party/licenses "$licences/figrender"
    cp build/figrender-check "$tree/bin"
    # figrender-check has Debian's builds of these in it.
    for package in libc6 libicu-dev libssl-dev; do
        cp "/usr/share/doc/$package/copyright" "$licences/figrender/$package.txt"
    done
    cp /usr/share/common-licenses/{Apache-2.0,LGPL-2.1} "$licences/figrender"
    for package in "${compiled_in[@]}"; do
        copy_licence "$environment/conda-meta/$package"-[0-9]*.json
    done
}

add_java() {
    local jdk=$environment/lib/jvm
    java=$tools/java/$(sed -n 's/^JAVA_VERSION="\([0-9.]*\).*/\1/p' "$jdk/release")
    # jdk.localedata has the months of a Gantt chart in other languages.
    "$jdk/bin/jlink" --output "$java" --no-header-files --no-man-pages --strip-java-debug-attributes \
        --add-modules java.base,java.desktop,java.logging,java.prefs,java.scripting,jdk.localedata
    # These would bring X11 and ALSA along.
    rm -f "$java"/lib/lib{awt_xawt,jawt,splashscreen,jsound}.so
    # Its notices stay with it, since it has a wheel of its own.
    ln -sr "$java/legal" "$licences/java"
}

# `setup` itself installs them, with nothing in sight that it could use instead.
add_plantuml_and_graphviz() {
    mkdir "$work/empty"
    env -u PLANTUML_JAR -u GRAPHVIZ_DOT HOME="$work/home" XDG_DATA_HOME="$work/data" \
        XDG_CACHE_HOME="$work/cache" CONDA_PKGS_DIRS="$work/conda" \
        build/figrender -C "$work/empty" setup
    cp -R "$work"/data/figrender/tools/{plantuml,graphviz} "$tools"
    rm -r "$tools"/*/*/contents.sha256 "$tools"/graphviz/*/lib/pkgconfig
    local package
    find "$work/conda" -path '*/info/licenses' -type d | while read -r package; do
        cp -RL "$package" "$licences/$(basename "${package%/info/licenses}")"
    done
    ls "$licences"/graphviz-* >/dev/null
    "$environment/bin/java" -Djava.util.prefs.userRoot="$work" -jar "$tools"/plantuml/*/plantuml.jar -license >"$licences/plantuml.txt"
}

# For a project that pins other versions, on a machine with no conda.
add_micromamba() {
    cp "$environment/bin/micromamba" "$tree/libexec/figrender"
    copy_licence "$environment"/conda-meta/micromamba-[0-9]*.json
}

binaries() {
    find "$tree" -type f \( -perm -u+x -o -name '*.so*' \) -exec file --no-pad {} + |
        sed -n 's/: ELF .*dynamically linked.*//p'
}

add_shared_libraries() {
    local library binary
    binaries | LD_LIBRARY_PATH=$java/lib/server:$environment/lib xargs -d '\n' ldd |
        sed -n "s,.* => \($environment/.*\) (0x.*,\1,p" | sort -u >"$work/libraries"
    while read -r library; do
        cp -L "$library" "$tree/lib"
        copy_licence "$(grep -lF "\"$(realpath --relative-to "$environment" "$library")\"" "$environment"/conda-meta/*.json | head -n 1)"
    done <"$work/libraries"
    binaries >"$work/binaries"
    while read -r binary; do
        chmod u+w "$binary"
        strip --strip-unneeded "$binary"
        # An RPATH comes before LD_LIBRARY_PATH. The RUNPATH that patchelf would write comes after.
        patchelf --force-rpath --add-rpath "\$ORIGIN/$(realpath --relative-to "${binary%/*}" "$tree/lib")" "$binary"
    done <"$work/binaries"
}

check_needs_only_old_glibc() {
    local of_glibc='^\s*(ld-linux[^ ]*|lib(c|m|dl|pthread|rt|resolv|util)\.so\.[0-9]+) ' newest
    if LD_LIBRARY_PATH=$java/lib/server xargs -d '\n' ldd <"$work/binaries" | grep ' => ' |
        grep -Ev -e "$of_glibc" -e " => $tree/"; then
        echo "These libraries are not in the tree." >&2
        exit 1
    fi
    newest=$(xargs -d '\n' readelf --version-info <"$work/binaries" | sed -n 's/.*Name: GLIBC_\([0-9.]*\) .*/\1/p' | sort -V | tail -n 1)
    if dpkg --compare-versions "$newest" gt "$glibc"; then
        echo "The tree needs glibc $newest, which is later than $glibc." >&2
        exit 1
    fi
}

rm -rf "$work" "$tree"
mkdir -p "$work" "$tree/lib" "$tools" "$licences"
compiled_in=(cli11 cpp-httplib fast_float nlohmann_json)
scripts/conda-environment.sh "$environment" --channel "file://$PWD/build-release/channel" figrender \
    openjdk=21 micromamba "${compiled_in[@]}"
add_figrender
add_java
add_plantuml_and_graphviz
add_micromamba
add_shared_libraries
check_needs_only_old_glibc
# The JVM's own class-data archive, which figrender's is built on.
"$java/bin/java" -Xshare:dump >/dev/null
packaging/prepare-plantuml.sh "$tree"
