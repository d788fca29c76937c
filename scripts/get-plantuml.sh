#!/bin/sh
# Saves PlantUML as FOLDER/plantuml.jar: get-plantuml.sh [VERSION [FOLDER]]
# The default FOLDER is ~/.local/share/figrender, where figrender looks for it.
#
# It comes from conda-forge if micromamba, mamba or conda is installed and has that version, and
# otherwise from PlantUML's own release. FIGRENDER_PLANTUML_RELEASES names a mirror of the latter.
set -eu

version=${1:-1.2026.5}
releases=${FIGRENDER_PLANTUML_RELEASES:-https://github.com/plantuml/plantuml/releases/download}
usual_folder=${XDG_DATA_HOME:-$HOME/.local/share}/figrender
folder=${2:-$usual_folder}

# PlantUML's own jar, and conda-forge's build.
case $version in
1.2026.5)
    known="de65ffc34b5c7fdad4e86309ce2dcceff98778799ae17b93a8f492d7a69080e1
           288715d6805ee878150911fba496561e62dce4006836d7108d28321a5e583359"
    ;;
*) known= ;;
esac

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
    [ "$(head -c 2 "$work/plantuml.jar")" = PK ] && grep -q net/sourceforge/plantuml/Run.class "$work/plantuml.jar"
}

has_known_hash() {
    hash=$(if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$work/plantuml.jar")
    hash=${hash%% *}
    if [ -z "$known" ]; then
        echo "figrender knows no hash of PlantUML $version. This jar's SHA-256 is $hash"
    elif echo "$known" | grep -qw "$hash"; then
        echo "The jar has the SHA-256 that figrender knows for PlantUML $version"
    else
        echo "Refused a jar that is not PlantUML $version as figrender knows it. Its SHA-256 is $hash" >&2
        return 1
    fi
}

get() {
    "$1" && is_plantuml && has_known_hash
}

if ! get from_conda_forge && ! get from_release; then
    echo "Could not get PlantUML $version. Download its jar from https://plantuml.com/download" >&2
    echo "and save it as $usual_folder/plantuml.jar, or point PLANTUML_JAR at it." >&2
    exit 1
fi
mv "$work/plantuml.jar" "$folder/plantuml.jar"
[ $# -lt 2 ] || exit 0

echo "Installed PlantUML $version as $folder/plantuml.jar"
if [ -n "${PLANTUML_JAR:-}" ] || [ -f "$HOME/.local/lib/plantuml.jar" ]; then
    echo "Another jar comes first. To use this one: export PLANTUML_JAR='$folder/plantuml.jar'"
fi
