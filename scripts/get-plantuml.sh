#!/bin/sh
# Saves PlantUML as FOLDER/plantuml.jar: get-plantuml.sh [VERSION [FOLDER]]
# The default FOLDER is ~/.local/share/figrender, where figrender looks for it.
#
# It comes from conda-forge if micromamba, mamba or conda is installed and has that version, and
# otherwise from PlantUML's own release. FIGRENDER_PLANTUML_RELEASES names a mirror of the latter.
set -eu

version=${1:-1.2026.5}
releases=${FIGRENDER_PLANTUML_RELEASES:-https://github.com/plantuml/plantuml/releases/download}
folder=${2:-${XDG_DATA_HOME:-$HOME/.local/share}/figrender}

mkdir -p "$folder"
work=$(mktemp -d "$folder/.download-XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

from_conda_forge() {
    for tool in micromamba mamba conda ${MAMBA_EXE:+"$MAMBA_EXE"} ${CONDA_EXE:+"$CONDA_EXE"}; do
        command -v "$tool" >/dev/null || continue
        # --no-deps skips a 600 MB JDK.
        "$tool" create --yes --prefix "$work/conda" --override-channels \
            --channel conda-forge --no-deps "plantuml=$version" >"$work/log" 2>&1 &&
            cp "$work/conda/lib/plantuml.jar" "$work/plantuml.jar" && return
        echo "$tool could not get plantuml $version from conda-forge:" >&2
        tail -n 5 "$work/log" >&2
    done
    return 1
}

from_release() {
    url=$releases/v$version/plantuml-$version.jar
    if command -v curl >/dev/null; then
        curl --fail --silent --show-error --location --output "$work/plantuml.jar" "$url"
    else
        wget --quiet --output-document "$work/plantuml.jar" "$url"
    fi
}

is_plantuml() {
    [ "$(head -c 2 "$1")" = PK ] && grep -q net/sourceforge/plantuml/Run.class "$1"
}

if ! { from_conda_forge || from_release; } || ! is_plantuml "$work/plantuml.jar"; then
    echo "Could not get PlantUML $version. Download its jar from https://plantuml.com/download" >&2
    echo "and save it as $folder/plantuml.jar, or point PLANTUML_JAR at it." >&2
    exit 1
fi
mv "$work/plantuml.jar" "$folder/plantuml.jar"
echo "Installed PlantUML $version as $folder/plantuml.jar"
if [ $# -lt 2 ] && { [ -n "${PLANTUML_JAR:-}" ] || [ -f "$HOME/.local/lib/plantuml.jar" ]; }; then
    echo "Another jar comes first. To use this one: export PLANTUML_JAR='$folder/plantuml.jar'"
fi
