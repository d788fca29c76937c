#!/usr/bin/env bash
# Runs the stanzas that `init` proposes with the real Mermaid, D2 and WaveDrom, and translates what they draw. Not part of CI.
#
# Usage: scripts/try-generators.sh [FIGRENDER]     (default: build/figrender)
# It needs npm and Chromium. Tools that are not on PATH are installed for this run.
set -euo pipefail

figrender=$(realpath "${1:-build/figrender}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

export PUPPETEER_SKIP_DOWNLOAD=1
PUPPETEER_EXECUTABLE_PATH=$(command -v chromium)
export PUPPETEER_EXECUTABLE_PATH
command -v d2 >/dev/null || "$(dirname "$0")/conda-environment.sh" "$work/conda" d2
{ command -v mmdc && command -v wavedrom-cli; } >/dev/null ||
    npm install --silent --prefix "$work/npm" @mermaid-js/mermaid-cli wavedrom-cli
PATH=$PATH:$work/conda/bin:$work/npm/node_modules/.bin

mkdir -p "$work/site/figures"
cd "$work/site"
printf '%s\n' 'flowchart LR' 'a[request] --> b[42]' >figures/flow.mmd
echo 'request -> 42' >figures/parts.d2
echo '{signal: [{name: "request", wave: "01.0"}]}' >figures/bus.json5
echo '{"args": ["--no-sandbox"]}' >puppeteer.json

"$figrender" init -q
sed -i 's/^# //; s/"mmdc", /&"-p", "puppeteer.json", /' figrender.toml
"$figrender" translate -q --to zh
sed -i '/^msgid "request"$/{n;s/""/"请求"/}' figures/*.zh.po
"$figrender" -q
"$figrender" verify
"$figrender" lint --strict
grep -l '请求' docs/img/{flow,parts,bus}.zh.svg | diff - <(printf 'docs/img/%s.zh.svg\n' flow parts bus)
