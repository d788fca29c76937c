#!/usr/bin/env bash
# Runs libFuzzer with sanitizers on figrender's own readers: fuzz.sh [SECONDS [READER…]]
# Findings are left in build-fuzz/findings.
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:-180}
readers=("${@:2}")
((${#readers[@]})) || readers=(protocol svg font spec record catalog {plantuml,dot,svg}-labels)

scripts/setup.sh --fuzz
cmake -S . -B build-fuzz -G Ninja --log-level=WARNING -DFIGRENDER_FUZZ=ON -DFIGRENDER_WERROR=OFF \
    -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++
cmake --build build-fuzz --target fuzz

corpus=build-fuzz/corpus
mkdir -p $corpus/{protocol,svg,font,spec,record,catalog,{plantuml,dot,svg}-labels} build-fuzz/findings
printf '\0\0\0\6\0\0\0\7measure\0\0\0\4Sans\0\0\0\00214\0\0\0\003700\0\0\0\4true\0\0\0\4a中' \
    >$corpus/protocol/measure
printf '\0\0\0\2\0\0\0\6breaks\0\0\0\11中，文' >$corpus/protocol/breaks
cp figures/*.puml $corpus/protocol
find tests/typeset -name '*.svg' -exec cp {} $corpus/svg \;
hb-subset --text='Tiling f' --output-file=$corpus/font/a.ttf build-fuzz/share/figrender/fonts/LiberationSerif-Italic.ttf
woff2_compress $corpus/font/a.ttf
for spec in figures/{specs,gallery}/*.fig.yaml; do
    sed '/^include:/{s/.*//;r figures/gallery/_styles.yaml
}' "$spec" >"$corpus/spec/${spec##*/}"
done
figures/gallery/threads.sh | grep -v '"include"' >$corpus/spec/threads.json
cp tests/goldens/figures/*.puml tests/corpus/figures/*.?uml $corpus/plantuml-labels
cp tests/corpus/figures/*.dot $corpus/dot-labels
cp tests/corpus/figures/*.svg $corpus/svg/* $corpus/svg-labels
cp tests/corpus/figures/*.po $corpus/catalog
cp figrender.toml figrender.lock/figures/build.zh.puml.toml $corpus/record

# Leaks are not looked for: fontconfig and ICU keep their caches to the end.
printf '%s\n' "${readers[@]}" | xargs -P "$(getconf _NPROCESSORS_ONLN)" -I @ sh -c "
    READER=@ ASAN_OPTIONS=detect_leaks=0 build-fuzz/fuzz $corpus/@ -max_total_time=$seconds \
        -max_len=8192 -timeout=20 -artifact_prefix=build-fuzz/findings/@- >build-fuzz/@.log 2>&1
    status=\$?
    echo \"@: \$(tail -n 1 build-fuzz/@.log)\"
    exit \$status"
