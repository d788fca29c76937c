#!/usr/bin/env bash
# clang-format, shellcheck, ruff, mypy and clang-tidy on everything. Run `setup.sh --develop` first.
set -euo pipefail
cd "$(dirname "$0")/.."

find src tests scripts \( -name '*.[ch]pp' -o -name '*.c' -o -name '*.java' \) -print0 | xargs -0 clang-format --dry-run --Werror
shellcheck --external-sources scripts/*.sh packaging/{,conda/}*.sh figures/*/*.sh src/cli/share/*.bash .ci/run
(
    PATH=$PWD/build/python-linters/bin:$PATH
    cd packaging/python
    ruff format --no-cache --check --quiet
    ruff check --no-cache --quiet
    mypy --cache-dir ../../build/mypy --no-error-summary
)

# Each unit is a whole folder (see figrender_lint_unit) or a main. One that has passed is checked
# again only when it, a header or the checks have changed.
headers=$(find src tests -name '*.hpp' -print0 | sort -z | xargs -0 cat .clang-tidy | cksum)
tidy() {
    local state passed=build/lint/${1//\//-}.passed
    state="$headers $(sed -n 's|^#include "\(/.*\)"|\1|p' "$1" | tr '\n' '\0' | xargs -0 cat "$1" | cksum)"
    [[ -f $passed && $(<"$passed") == "$state" ]] && return
    # The flags on record may be GCC's.
    clang-tidy -p build --config-file .clang-tidy --quiet --extra-arg=-Wno-unknown-warning-option \
        "$1" 2> >(grep -v ' generated\.$' >&2) &&
        echo "$state" >"$passed"
}
export -f tidy
export headers
# shellcheck disable=SC2016 # $1 is the inner shell's.
printf '%s\0' build/lint/*.cpp src/*/main.cpp src/cli/static/main.cpp tests/support/main.cpp |
    xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'tidy "$1"' tidy
echo "Lint is clean."
