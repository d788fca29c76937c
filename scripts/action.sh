#!/usr/bin/env bash
# The body of action.yml: installs this version of figrender from its release, and runs $COMMAND.
set -euo pipefail

if [[ $(uname -sm) != "Linux x86_64" ]]; then
    echo "::error::figrender is released for x86-64 Linux, and this runner is $(uname -sm). Use one such as ubuntu-24.04."
    exit 2
fi

version=$("$(dirname "$0")/version.sh")
downloads=${DOWNLOADS:-$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/v$version}
folder=$RUNNER_TEMP/figrender-$version

download() {
    mkdir -p "$folder"
    for file in SHA256SUMS "$1"; do
        curl --fail --silent --show-error --location --retry 3 --output "$folder/$file" "$downloads/$file"
    done
    (cd "$folder" && grep " $1\$" SHA256SUMS | sha256sum --check --quiet)
}

# commit_of REVISION: fetches it if need be, since the usual checkout has only one commit.
commit_of() {
    local depth=()
    git rev-parse --quiet --verify --end-of-options "$1^{commit}" && return
    [[ $(git rev-parse --is-shallow-repository) == false ]] || depth=(--depth 1)
    git fetch --quiet --no-tags "${depth[@]}" --end-of-options origin "${1#origin/}" &&
        git rev-parse --verify 'FETCH_HEAD^{commit}'
}

read -ra arguments <<<"${ARGUMENTS:-}"
if [[ $COMMAND == verify && -n ${SINCE:-} && " ${arguments[*]}" != *" --since"* ]]; then
    if commit=$(commit_of "$SINCE"); then
        arguments+=("--since=$commit")
    else
        echo "::notice::The commit in 'since' cannot be fetched, so every figure is verified. Give actions/checkout 'fetch-depth: 0'."
    fi
fi
case $COMMAND in
check)
    download figrender-check
    chmod +x "$folder/figrender-check"
    exec "$folder/figrender-check" --format github "${arguments[@]}"
    ;;
verify | lint | translate | build)
    name=figrender-$version-linux-x86_64
    if [[ ! -d $folder/$name ]]; then
        download "$name.tar.gz"
        tar --extract --file "$folder/$name.tar.gz" --directory "$folder"
        echo "$folder/$name/bin" >>"$GITHUB_PATH"
    fi
    # Downloads only what the project pins and the tarball lacks.
    [[ $COMMAND == lint || $COMMAND == translate ]] || "$folder/$name/bin/figrender" setup --format github
    exec "$folder/$name/bin/figrender" "$COMMAND" --format github "${arguments[@]}"
    ;;
*)
    echo "::error::The input 'command' must be check, verify, lint, translate or build."
    exit 2
    ;;
esac
