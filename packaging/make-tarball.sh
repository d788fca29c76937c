#!/usr/bin/env bash
# Puts build/ and all that it needs, apart from glibc, in one tarball: make-tarball.sh FOLDER
# packaging/package.sh runs this. It needs Debian, and micromamba, mamba or conda.
set -euo pipefail
folder=$(realpath "$1")
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
name=$(build/figrender --version | tr ' ' -)-linux-$(uname -m)
tree=$work/$name
tools=$tree/share/figrender/tools
licences=$tree/share/licenses

add_java() {
    local jdk
    jdk=$(dirname "$(dirname "$(realpath "$(command -v javac)")")")
    java=$tools/java/$(sed -n 's/^JAVA_VERSION="\(.*\)"/\1/p' "$jdk/release")
    # jdk.localedata has the months of a Gantt chart in other languages.
    "$jdk/bin/jlink" --output "$java" --no-header-files --no-man-pages --strip-java-debug-attributes \
        --add-modules java.base,java.desktop,java.logging,java.prefs,java.scripting,jdk.localedata
    # These would bring X11 and ALSA along.
    rm -f "$java"/lib/lib{awt_xawt,jawt,splashscreen,jsound}.so
    cp -RL "$java/legal" "$licences/java"
    rm -r "$java/legal"
    copy_debian_licence "$jdk/bin/jlink"
}

# `setup` itself installs them, with nothing in sight that it could use instead.
add_plantuml_and_graphviz() {
    mkdir "$work/empty"
    env -u PLANTUML_JAR -u GRAPHVIZ_DOT HOME="$work/home" XDG_DATA_HOME="$work/data" \
        XDG_CACHE_HOME="$work/cache" CONDA_PKGS_DIRS="$work/conda" \
        build/figrender -C "$work/empty" setup
    cp -R "$work"/data/figrender/tools/{plantuml,graphviz} "$tools"
    local package
    find "$work/conda" -path '*/info/licenses' -type d | while read -r package; do
        cp -RL "$package" "$licences/$(basename "${package%/info/licenses}")"
    done
    ls "$licences"/graphviz-* >/dev/null
    "$java/bin/java" -jar "$tools"/plantuml/*/plantuml.jar -license >"$licences/plantuml.txt"
}

# copy_debian_licence FILE: that of the package which FILE came from.
copy_debian_licence() {
    local file package
    file=$(realpath "$1")
    # With /usr merged, dpkg may know the file by either name.
    package=$(dpkg-query --search "$file" 2>/dev/null || dpkg-query --search "${file#/usr}")
    package=${package%%:*}
    cp "/usr/share/doc/$package/copyright" "$licences/$package.txt"
}

binaries_in() {
    find "$@" -type f \( -perm -u+x -o -name '*.so*' \) -exec file --no-pad {} + |
        sed -n 's/: ELF .*dynamically linked.*//p'
}

add_shared_libraries() {
    local glibc='/(ld-linux[^/]*|lib(c|m|dl|pthread|rt|resolv)\.so\.[0-9]+)$' binary library
    mkdir -p "$tree/lib"
    binaries_in "$tree" | xargs -d '\n' ldd | sed -n 's/.* => \(\/.*\) (0x.*/\1/p' | sort -u |
        grep -Ev -e "$glibc" -e "^$tree/" >"$work/libraries"
    while read -r library; do
        cp -L "$library" "$tree/lib"
        copy_debian_licence "$library"
    done <"$work/libraries"
    binaries_in "$tree" >"$work/binaries"
    while read -r binary; do
        library=$(realpath --relative-to "$(dirname "$binary")" "$tree/lib")
        chmod u+w "$binary"
        patchelf --add-rpath "\$ORIGIN/$library" "$binary"
    done <"$work/binaries"
}

cmake --install build --prefix "$tree" --strip >/dev/null
cp build/figrender-check "$tree/bin"
mkdir -p "$tools" "$licences"
add_java
add_plantuml_and_graphviz
add_shared_libraries
# The JVM's own class-data archive, which figrender's is built on.
"$java/bin/java" -Xshare:dump >/dev/null

# What is compiled in, and the texts that Debian's notices only refer to.
for package in libcli11-dev libcpp-httplib-dev libfast-float-dev nlohmann-json3-dev libc6; do
    cp "/usr/share/doc/$package/copyright" "$licences/$package.txt"
done
cp -RL /usr/share/common-licenses "$licences"

tar --create --directory "$work" --owner 0 --group 0 --sort name "$name" | gzip -9n >"$folder/$name.tar.gz"
