#!/usr/bin/env bash
# Times and weighs figrender on large generated projects.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=scripts/benchmark-common.sh
source "$(dirname "$0")/benchmark-common.sh"

new_project() { mkdir -p "$scratch/$1/figures" && cd "$scratch/$1"; }

messages() { # COUNT NAME
    awk -v count="$1" -v name="$2" 'BEGIN {
        print "@startuml\nskinparam maxMessageSize 160"
        for (i = 0; i < count; i++)
            printf "P%d -> P%d : 核对 %s 的第 %d 个货架 and count its crates\n", i % 5, (i * 3 + 1) % 5, name, i
        print "@enduml" }'
}

classes() {
    printf '@startuml\nclass "货架 %s" as A {\n  count(): int\n}\nA --> Crate : 存放\nCrate --|> Item\n@enduml\n' "$1"
}

spec() { # ROWS COLUMNS EDGES
    awk -v rows="$1" -v columns="$2" -v edges="$3" 'BEGIN {
        print "layers:\n  - rows:"
        for (r = 0; r < rows; r++) {
            line = ""
            for (c = 0; c < columns; c++) line = line (c ? ", " : "") "box" (r * columns + c)
            print "      - [" line "]"
        }
        print "edges:"
        for (i = 0; i < edges; i++)
            printf "  - {from: box%d, to: box%d, label: {en: edge %d, zh: 边 %d}}\n",
                i * 7 % (rows * columns), (i * 13 + 5 + int(i / 50)) % (rows * columns), i, i }'
}

tiles() {
    awk -v name="$1" 'BEGIN {
        print "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"900\" height=\"420\" font-size=\"14\">"
        for (i = 0; i < 6; i++)
            printf "<text x=\"20\" y=\"%d\">Step %d of instruction %s writes only the valid region</text>\n", 30 + 24 * i, i, name
        for (i = 0; i < 75; i++)
            printf "<g transform=\"translate(%d %d)\"><rect width=\"50\" height=\"36\" fill=\"#eef\"/><text x=\"8\" y=\"24\">%d</text></g>\n",
                20 + i % 15 * 56, 190 + int(i / 15) * 42, i
        print "</svg>" }'
}

steps() { # NUMBER FORMAT
    awk -v number="$1" -v format="$2" 'BEGIN {
        print "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"400\" height=\"520\" font-size=\"14\">"
        for (i = 0; i < 10; i++)
            printf "<rect x=\"10\" y=\"%d\" width=\"380\" height=\"40\" fill=\"#eef\"/><text x=\"20\" y=\"%d\">" format "</text>\n",
                10 + 50 * i, 35 + 50 * i, i, number
        print "</svg>" }'
}

build_row() {
    local peak start=${EPOCHREALTIME/./}
    peak=$(peak_megabytes "$figrender" --quiet --force)
    echo "| $1 | $(ms $((${EPOCHREALTIME/./} - start))) | $peak MB | $(ms "$(median_of 5 "$figrender" check)") |"
}

"$(dirname "$0")/benchmark-growth.sh"
echo

new_project warm
messages 1 warm >figures/a.zh.puml
"$figrender" --quiet && "$figrender" --quiet --force

echo "| Project | Build | Peak memory | \`check\` |"
echo "|---|--:|--:|--:|"
for count in 200 2000; do
    new_project "many-$count"
    for ((i = 0; i < count; i++)); do
        mkdir -p "figures/$((i / 20))"
        if ((i % 2)); then classes "$i"; else messages 12 "$i"; fi >"figures/$((i / 20))/$i.zh.puml"
    done
    build_row "$count figures"
done
new_project long
messages 5000 long >figures/long.zh.puml
build_row "a sequence diagram of 5,000 messages"
new_project generated
printf '%s\n' '[[generator]]' 'name = "isa"' 'language = "en"' 'command = ["bash", "draw.sh", "{out_dir}"]' >figrender.toml
{
    declare -f tiles
    # shellcheck disable=SC2016 # It is the script's own variables.
    echo 'for i in {1..120}; do tiles "$i" >"$1/T$i.svg"; done'
} >draw.sh
build_row "one generator's 120 figures"
"$figrender" translate --quiet --to zh
sed -i '/^msgid "..*"$/{n;s/""/"译文"/}' figures/isa/*.po
build_row "the same, with a catalog for each"
new_project translated
for ((i = 0; i < 1000; i++)); do
    steps "$i" 'Step %d of process %d' >"figures/$i.en.svg"
    steps "$i" '步骤 %d，流程 %d' >"figures/$i.zh.svg"
done
build_row "1,000 drawings with 10,000 labels, and their twins"
rm figures/*.zh.svg
echo 'catalog = "locale/{lang}/figures.po"' >figrender.toml
"$figrender" translate --quiet --to zh
sed -i -E '/^msgid "Step/{h;n;g;s/.*Step (.*) of process (.*)"/msgstr "步骤 \1，流程 \2"/}' locale/zh/figures.po
build_row "the same, with one catalog in the place of the twins"
new_project spec
spec 20 10 300 >figures/large.fig.yaml
echo "| a spec of 200 boxes and 300 edges, two languages | $(ms "$(median_of 3 "$figrender" --force)") | | |"

new_project watched
messages 12 first >figures/a.zh.puml
classes first >figures/b.zh.puml
spec 5 3 17 >figures/c.fig.yaml
start_watching
spec_time=$(for i in {1..21}; do save_and_wait figures/c.fig.yaml "title: save $i"$'\n'"$(spec 5 3 17)"; done | median)
printf '\nIn watch, a spec of 15 boxes and 17 edges takes %s from save to both SVGs.\n\n' "$(ms "$spec_time")"
echo "| Rebuilds in \`watch\` | Memory | Descriptors |"
echo "|--:|--:|--:|"
for ((i = 1; i <= 1000; i++)); do
    if ((i % 2)); then
        save_and_wait figures/a.zh.puml "$(messages 12 "$i")"
    else
        save_and_wait figures/b.zh.puml "$(classes "$i")"
    fi >/dev/null
    if ((i % 250 == 0)); then
        sleep 0.2
        descriptors=$(for id in $(family_of "$watcher"); do ls "/proc/$id/fd"; done | wc -l)
        echo "| $i | $(megabytes VmRSS "$watcher") MB | $descriptors |"
    fi
done
