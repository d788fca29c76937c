#!/usr/bin/env bash
# Sets up the machine, then runs the tests, and figrender on its own figures.
# With FIGRENDER_REQUIRE_GOLDENS=1, a golden that lacks its pinned tool fails and is not skipped.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh --tests
cmake --build build
build/figrender -C tests/goldens setup ||
    echo "The golden pictures that need a missing tool cannot be compared."
ctest --test-dir build --parallel "$(getconf _NPROCESSORS_ONLN)" --output-on-failure --no-tests=error
# With the Python that the system's MkDocs and Sphinx were installed for.
PATH=$PWD/build:$PATH PYTHONDONTWRITEBYTECODE=1 /usr/bin/python3 -m pytest --quiet -p no:cacheprovider packaging/python
build/figrender check
build/figrender verify
build/figrender lint --strict
