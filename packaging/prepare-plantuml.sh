#!/usr/bin/env bash
# Gives a package PlantUML's patched classes and their class-data archive, so that its first run is
# as quick as any: prepare-plantuml.sh TREE. figrender makes them itself, on its first and second run.
set -euo pipefail
tree=$(realpath "$1")
jar=("$tree"/share/figrender/tools/plantuml/*/plantuml.jar)
prepared=${jar[0]%/*}/prepared
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT

render() { env -i HOME="$home" "$tree/bin/figrender" -C "$home" --force --quiet; }

mkdir "$home/figures"
printf '%s\n' @startuml 'a -> b' @enduml >"$home/figures/sample.puml"
# Java refuses an archive whose jars have another time, as they do after pip, unless that was 0.
touch --date @0 "${jar[0]}" "$tree"/share/figrender/*.jar
render

# The archive holds the path of the patched classes, so they must be in their place before it is made.
cached=("$home"/.cache/figrender/jvm/*)
mv "${cached[0]}" "$prepared"
ln -s "$prepared" "${cached[0]}"
touch --date @0 "$prepared/hooks.jar"
render
test -s "$prepared/classes.jsa"
