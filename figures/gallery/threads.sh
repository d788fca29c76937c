#!/bin/sh
# Prints a figure spec: which thread of a warp holds each element of an 8 by 8 accumulator.
set -eu

# Each thread holds two neighbouring elements of one row.
marks() {
    thread=0
    for row in 0 1 2 3 4 5 6 7; do
        column=0
        for style in blue amber green violet; do
            [ $thread -eq 0 ] || echo ,
            printf '{"at": "%d, %d:%d", "merge": true, "style": "%s", "text": "T%d"}' \
                $row $column $((column + 2)) $style $thread
            thread=$((thread + 1))
            column=$((column + 2))
        done
    done
}

cat <<END
{
  "include": ["figures/gallery/_styles.yaml"],
  "title": {"en": "Who holds each element", "zh": "每个元素归哪个线程"},
  "layers": [{"rows": [["tile"]]}],
  "boxes": {"tile": {
    "title": "", "frame": false,
    "grid": {"rows": 8, "columns": 8, "cell": [30, 24], "number": "both"},
    "marks": [$(marks)],
    "dimensions": [
      {"side": "right", "span": "0:1", "label": {"en": "four threads", "zh": "四个线程"}},
      {"side": "bottom", "span": "0:2", "label": {"en": "a register", "zh": "一个寄存器"}}
    ]
  }}
}
END
