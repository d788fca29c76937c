#!/usr/bin/env bash
# Runs unit tests under sanitizers: sanitize.sh address | thread. Run `setup.sh --develop` first.
# `address` also looks for undefined behaviour. `thread` takes only the modules that start threads.
set -euo pipefail
cd "$(dirname "$0")/.."

case ${1:-} in
address) sanitizers=address,undefined wanted='[a-z]*' ;;
thread) sanitizers=thread wanted='base|lock|pipeline|watch' ;;
*)
    echo "usage: $0 address | thread" >&2
    exit 2
    ;;
esac

# Compiling takes far longer than the tests do. So it is not optimised, and by Clang, in half GCC's time.
folder=build-$1
CC=clang CXX=clang++ cmake -S . -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None \
    -DFIGRENDER_SANITIZE=$sanitizers >/dev/null
# The tests of cli run whole commands, and are no unit tests.
mapfile -t modules < <(ninja -C "$folder" -t targets all |
    sed -n 's/^test_\([a-z]*\): CXX_EXECUTABLE.*/\1/p' | grep -Ex "$wanted" | grep -vx cli)
cmake --build "$folder" --target "${modules[@]/#/test_}"

# libgettextpo leaks a few bytes that its caller never sees.
echo leak:libgettextpo >"$folder/known-leaks"
export LSAN_OPTIONS="suppressions='$PWD/$folder/known-leaks':print_suppressions=0"
export UBSAN_OPTIONS=print_stacktrace=1
# Third-party inputs would take minutes here, so their tests are skipped unless asked for.
export FIGRENDER_TEST_DATA=${FIGRENDER_TEST_DATA:-$PWD/$folder/no-data}
ctest --test-dir "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" --output-on-failure \
    --no-tests=error --tests-regex "^($(IFS='|' && echo "${modules[*]}"))/"
