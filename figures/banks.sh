#!/bin/sh
# Prints a figure spec: where the first column of a tile falls among memory banks.
set -eu

banks=4

# tile WORDS_PER_ROW: a matrix of word addresses, laid out one bank to a column.
tile() {
    rows=
    for row in $(seq 0 $(($1 - 1))); do
        cells=
        for bank in $(seq 0 $((banks - 1))); do
            word=$((row * banks + bank))
            if [ $((word % $1)) -eq 0 ]; then
                cell="{\"text\": $word, \"style\": \"column\"}"
            elif [ $((word % $1)) -ge $banks ]; then
                cell=null
            else
                cell=$word
            fi
            cells="$cells${cells:+, }$cell"
        done
        rows="$rows${rows:+, }[$cells]"
    done
    echo "[$rows]"
}

cat <<END
{
  "title": {"en": "Padding spreads a column over the banks", "zh": "填充使同一列分散到各个 bank"},
  "styles": {"column": {"fill": "#EFE9FA", "stroke": "#8E6CCF",
                        "legend": {"en": "First column of the tile", "zh": "tile 的第一列"}}},
  "layers": [{"rows": [["plain", "padded"]]}],
  "boxes": {
    "plain": {"title": {"en": "One bank", "zh": "同一个 bank"}, "cells": $(tile $banks)},
    "padded": {"title": {"en": "Every bank", "zh": "每个 bank"}, "cells": $(tile $((banks + 1)))}
  },
  "edges": [{"from": "plain", "to": "padded", "label": {"en": "pad each row", "zh": "每行填充"}}]
}
END
