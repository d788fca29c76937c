#!/usr/bin/env bash
# Times each job at two sizes, ten times apart: benchmark-growth.sh [JOB…]
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=scripts/benchmark-common.sh
source "$(dirname "$0")/benchmark-common.sh"

# repeat COUNT FORMAT: FORMAT with each number below COUNT for every %d.
repeat() { awk -v count="$1" -v format="$2" 'BEGIN { for (i = 0; i < count; i++) printf format, i, i, i }'; }

drawing() { echo "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 400 400' font-family='sans-serif'>$(cat)</svg>"; }

# Status 1 is what these jobs are for.
time_of_finding() { median_of 3 sh -c '"$@"; [ $? -le 1 ]' sh "$figrender" "$@"; }

broken_references() {
    local i
    for ((i = 0; i < $1; i++)); do
        echo "![A figure](img/missing-$i.svg)" >"docs/$i.md"
        echo '<text y="20">a</text>' | drawing >"figures/figure-$i.svg"
    done
    time_of_finding lint
}

page_warnings() {
    echo '<text y="20">a</text>' | drawing >figures/a.svg
    repeat "$1" '![](img/a.svg) %d\n\n' >docs/a.md
    time_of_finding lint
}

css_classes() {
    { echo "<style>$(repeat "$1" '.c%d { fill: #%03d }\n')</style>" && repeat "$1" '<text class="c%d" y="20">%d</text>\n'; } |
        drawing >figures/a.svg
    time_of_finding --force
}

spans_on_a_line() {
    echo "<text y='20' font-size='0.002'>$(repeat "$1" '<tspan fill="#%06d">%d</tspan>')</text>" | drawing >figures/a.svg
    time_of_finding --force
}

texts_outside() {
    repeat "$1" '<text x="-%d" y="-20">%d</text>\n' | drawing >figures/a.svg
    time_of_finding --force
}

# A grid of boxes, each with a label on its arrow. In a third of the boxes the label does not fit.
fitted_labels() {
    awk -v labels="$1" 'BEGIN {
        side = int(sqrt(labels / 2)) + 1
        split("Stock that is on hand|Reconciliations|Far too many words for so small a box as this one is", words, "|")
        printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" font-family=\"Arial\" text-anchor=\"middle\">\n", side * 180, side * 70
        for (i = 0; i < labels / 2; i++) {
            printf "<g transform=\"translate(%d %d)\"><path d=\"M5 5h100v50H5zM105 30h80\" fill=\"none\" stroke=\"#000\"/>", i % side * 180, int(i / side) * 70
            printf "<text x=\"55\" y=\"35\">库存%d</text><text x=\"145\" y=\"24\">是%d</text></g>\n", i, i
            printf "msgid \"库存%d\"\nmsgstr \"%s\"\n\nmsgid \"是%d\"\nmsgstr \"if in stock\"\n\n", i, words[i % 3 + 1], i >"figures/a.en.po"
        }
        print "</svg>"
    }' >figures/a.zh.svg
    time_of_finding --force figures/a.en.po
}

labelled_edges() {
    awk -v edges="$1" 'function box() { seed = (seed * 16807) % 2147483647; return seed % (side * side) }
        BEGIN {
            seed = 1; side = int(sqrt(2.5 * edges))
            print "layers:\n  - rows:"
            for (r = 0; r < side; r++) {
                line = ""
                for (c = 0; c < side; c++) line = line (c ? ", b" : "b") (r * side + c)
                print "      - [" line "]"
            }
            print "edges:"
            for (i = 0; i < edges; i++) { from = box(); printf "  - {from: b%d, to: b%d, label: edge %d}\n", from, box(), i }
        }' >figures/a.fig.yaml
    time_of_finding --force
}

# with_copy COMMAND…: for a job that changes the project, so that each run starts alike.
with_copy() {
    local run copy
    for run in 1 2 3; do
        copy=$(mktemp -d -p "$scratch")
        cp -R . "$copy"
        time_of "$figrender" -C "$copy" "$@"
    done | median
}

reworded_labels() {
    { echo @startuml && repeat "$1" 'a -> b : now sends the request number %d to the server\n' && echo @enduml; } >figures/a.en.puml
    repeat "$1" 'msgid "sends the request number %d to the server"\nmsgstr "发送请求 %d"\n\n' >figures/a.zh.po
    with_copy translate --to zh
}

included_files() {
    local i
    for ((i = 0; i < $1; i++)); do echo "!\$name$i = $i" >"figures/part-$i.puml"; done
    { echo @startuml && repeat "$1" '!include part-%d.puml\n' && printf 'a -> b\n@enduml\n'; } >figures/a.puml
    with_copy build
}

# labels_in_rows COUNT WORD
labels_in_rows() {
    awk -v labels="$1" -v word="$2" 'BEGIN {
        printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 6000 %d\" font-family=\"sans-serif\">\n", labels + 40
        for (i = 0; i < labels; i++) printf "<text x=\"%d\" y=\"%d\">%s %d</text>\n", i % 40 * 150, int(i / 40) * 40 + 30, word, i
        print "</svg>"
    }'
}

labels_with_catalog() {
    labels_in_rows "$1" Label >figures/a.en.svg
    repeat "$1" 'msgid "Label %d"\nmsgstr "标签 %d"\n\n' >figures/a.zh.po
    time_of_finding --force
}

folded_labels() {
    labels_in_rows "$1" Label >figures/a.en.svg
    labels_in_rows "$1" 标签 >figures/a.zh.svg
    with_copy translate --fold
}

watched_save() {
    local i
    for ((i = 0; i < $1; i++)); do
        mkdir "figures/$i"
        echo '<text y="20">a</text>' | drawing >"figures/$i/a.svg"
    done
    start_watching
    for i in {1..11}; do
        sleep 0.3
        save_and_wait figures/1/a.svg "$(echo "<text y='20'>$i</text>" | drawing)"
    done | median
    kill "$watcher"
}

# row JOB SIZE TITLE
row() {
    local size times=()
    [[ " ${chosen[*]:-$1} " == *" $1 "* ]] || return 0
    for size in "$2" $(($2 * 10)); do
        mkdir -p "$scratch/$1-$size"/{figures,docs}
        times+=("$(cd "$scratch/$1-$size" && "$1" "$size")")
    done
    awk -v small="${times[0]}" -v large="${times[1]}" -v text="| $3 | $2 → $(($2 * 10)) | $(ms "${times[0]}") → $(ms "${times[1]}") |" \
        'BEGIN { printf "%s %.1f× |\n", text, large / small }'
}

chosen=("$@")
echo "| Job | Sizes | Time | Growth |"
echo "|---|--:|--:|--:|"
row broken_references 300 "\`lint\`, pages with a broken reference each"
row page_warnings 2000 "\`lint\`, warnings in one page"
row css_classes 1000 "SVG, texts with a CSS class each"
row spans_on_a_line 2000 "SVG, \`<tspan>\`s on one line"
row texts_outside 2000 "SVG, texts outside the \`viewBox\`"
row fitted_labels 200 "SVG, translated labels to fit"
row labelled_edges 100 "spec, random labelled edges, with 2.5 boxes to each"
row reworded_labels 300 "\`translate\`, every label reworded"
row included_files 100 "\`build\`, included files with no \`@start\`"
row labels_with_catalog 2000 "\`build\`, one SVG with a catalog"
row folded_labels 500 "\`translate --fold\`, one SVG"
row watched_save 300 "\`watch\`, one save among this many folders"
