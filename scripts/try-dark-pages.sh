#!/usr/bin/env bash
# Builds a site in each real theme, and checks in Chromium that figures follow its toggle on a light
# and a dark system. Not part of CI. Needs Debian's chromium-driver; the rest is from conda-forge.
#
# Usage: scripts/try-dark-pages.sh [FIGRENDER [PYTEST_OPTION...]]     (default: build/figrender)
# Each screenshot is left in build/dark-pages/sites.
set -euo pipefail

repository=$(realpath "$(dirname "$0")/..")
figrender=$(realpath -e "${1:-$repository/build/figrender}")
work=$repository/build/dark-pages

if ! command -v chromedriver >/dev/null; then
    echo "This needs chromedriver: apt-get install chromium-driver" >&2
    exit 1
fi
"$repository/scripts/conda-environment.sh" "$work/tools" hatchling pillow pytest selenium \
    mdbook mkdocs mkdocs-material sphinx furo pydata-sphinx-theme sphinx-book-theme sphinx_rtd_theme

PATH=$(dirname "$figrender"):$work/tools/bin:$PATH PYTHONDONTWRITEBYTECODE=1 \
    "$work/tools/bin/python" -m pytest --verbose -p no:cacheprovider --basetemp "$work/sites" \
    "$repository/packaging/python/tests/try_dark_pages.py" "${@:2}"
