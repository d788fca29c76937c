#!/usr/bin/env bash
# Makes FOLDER an environment of conda-forge's packages, unless it is one of just these already:
# conda-environment.sh FOLDER PACKAGE...
set -euo pipefail

folder=$1
[[ $folder == /* ]] || folder=$PWD/$folder
shift
[[ -f $folder/requested && $(<"$folder/requested") == "$*" ]] && exit

conda=$(type -P micromamba || type -P mamba || type -P conda || echo "${MAMBA_EXE:-${CONDA_EXE:-}}")
if [[ -z $conda ]]; then
    echo "These come from conda-forge, so install micromamba first: $*" >&2
    exit 1
fi
echo "Installing from conda-forge: $*"
[[ ! -d $folder/conda-meta ]] || rm -rf "$folder"
CONDA_REGISTER_ENVS=false MAMBA_REGISTER_ENVS=false \
    "$conda" create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >/dev/null
echo "$*" >"$folder/requested"
