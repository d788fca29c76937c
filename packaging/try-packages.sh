#!/usr/bin/env bash
# Installs what package.sh made as users would, and checks that each package gives the same bytes as
# the build from source, and that a Material site and a Sphinx site build through the wheels.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=$PWD/build/packages
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/project" "$work/libraries"
cp -R tests/corpus/figures "$work/project"
cp -R tests/goldens/figures "$work/project/figures/goldens"
# Without the generator, which needs Python.
sed '/^\[\[generator/,$d' tests/corpus/figrender.toml | cat - tests/goldens/figrender.toml >"$work/project/figrender.toml"
build/figrender -C "$work/project" --quiet setup
build/figrender -C "$work/project" --quiet

# As on a machine with no tools, whose variables were set for other programs.
for library in libstdc++.so.6 libz.so.1 libexpat.so.1 libharfbuzz.so.0 libfreetype.so.6 libglib-2.0.so.0; do
    echo 'not a library' >"$work/libraries/$library"
done
on_bare_machine() {
    env -i HOME="$work/home" PATH=/nowhere JAVA_HOME=/nowhere "$@"
}

# try NAME PROGRAM [VARIABLE=VALUE]
try() {
    on_bare_machine "${@:3}" "$2" -C "$work/project" --quiet verify
    on_bare_machine "${@:3}" "$2" -C "$work/project" --quiet export --to pdf --out "$work/$1-pdf"
    echo "$1: the same bytes, and PDFs"
}

# came_prepared TREE. A package would work without its prepared classes, only more slowly.
came_prepared() (
    test ! -e "$work/home/.cache/figrender/jvm"
    cd "$1/share/figrender"
    local plantuml=(tools/plantuml/*) java=(tools/java/*/bin/java)
    "${java[0]}" -Xshare:on "-XX:SharedArchiveFile=${plantuml[0]}/prepared/classes.jsa" -Xlog:class+load \
        -cp "${plantuml[0]}/prepared/hooks.jar:bridge.jar:asm.jar:asm-commons.jar:${plantuml[0]}/plantuml.jar" \
        figrender.JarVersion | grep 'version.Version source: shared objects file' >/dev/null
)

tar --extract --file "$packages"/figrender-*-linux-*.tar.gz --directory "$work"
try tarball "$work"/figrender-*/bin/figrender LD_LIBRARY_PATH="$work/libraries"
came_prepared "$work"/figrender-*

mapfile -t pins < <(sed -n 's/^version/plantuml/; s/ = "\(.*\)"/=\1/p' tests/goldens/figrender.toml)
scripts/conda-environment.sh "$work/conda" --channel "file://$PWD/build-release/channel" figrender-python "${pins[@]}"
try conda "$work/conda/bin/figrender" LD_LIBRARY_PATH="$work/libraries"

scripts/conda-environment.sh build-release/builders mkdocs-material sphinx
build-release/builders/bin/python -m venv --system-site-packages "$work/venv"
"$work/venv/bin/pip" install --quiet --no-index --find-links "$packages" figrender
rm -r "$work/home/.cache"
try wheels "$work/venv/bin/figrender"
came_prepared "$work"/venv/lib/python*/site-packages/figrender/tree

mkdir -p "$work/site/"{docs,figures}
cp figures/order.* "$work/site/figures"
cd "$work/site"
printf '%s\n' 'site_name: Trial' 'theme: material' 'plugins: [figrender: {inline: true}]' >mkdocs.yml
echo '![订单](img/order.zh.svg)' >docs/index.md
on_bare_machine "$work/venv/bin/python" -m mkdocs build --quiet --strict
grep -q '>提交订单</text>' site/index.html

rm -r docs/img
echo "extensions = ['figrender.sphinx']" >docs/conf.py
echo '.. figure:: img/order.svg' >docs/index.rst
on_bare_machine "$work/venv/bin/python" -m sphinx -q -W -b latex docs latex
test -s latex/order.pdf
echo "wheels: a Material site and a Sphinx site"
