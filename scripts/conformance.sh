#!/usr/bin/env bash
# Renders a project's PlantUML with figrender and with stock, and lists what only stock draws and
# where labels or arrows differ: conformance.sh PROJECT
# Use it to qualify a PlantUML release, with PLANTUML_JAR naming its jar. Exit 1 if anything is listed.
set -euo pipefail
project=$(realpath "$1")
cd "$(dirname "$0")/.."
figrender=${FIGRENDER:-$PWD/build/figrender}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$project" "$work/project"
chmod -R u+w "$work/project"
"$figrender" -C "$work/project" --force --overwrite --format json >"$work/report.json" || (($? == 1))

tool() {
    "$figrender" -C "$work/project" doctor | sed -n "s/^ok  *$1  *[^ ]*  *//p"
}
# Stock PlantUML would fetch the URLs that a source names.
GRAPHVIZ_DOT=$(tool graphviz) unshare --net --map-root-user \
    java -Djava.awt.headless=true -Dfile.encoding=UTF-8 -cp "$(tool plantuml)" scripts/Conformance.java \
    "$work/project" "$work/report.json"
