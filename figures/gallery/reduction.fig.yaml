include: [_styles.yaml]
markup: true
title: {en: Summing eight lanes in three steps, zh: 三步求出八个 lane 的和}
layers:
  - rows: [[x], [y], [z], [sum]]
boxes:
  x:
    title: ""
    frame: false
    grid: {rows: [{en: input, zh: 输入}], columns: 8, cell: [44, 28], number: columns, corner: lane}
    marks: [{at: "0, :", style: blue, text: "x_{column}"}]
  y:
    title: ""
    frame: false
    grid: {rows: [{en: offset 4, zh: 偏移 4}], columns: 8}
    marks: [{at: "0, :4", style: amber, text: "y_{column}"}]
  z:
    title: ""
    frame: false
    grid: {rows: [{en: offset 2, zh: 偏移 2}], columns: 8}
    marks: [{at: "0, :2", style: violet, text: "z_{column}"}]
  sum:
    title: ""
    frame: false
    grid: {rows: [{en: offset 1, zh: 偏移 1}], columns: 8}
    marks: [{at: "0, 0", style: green, text: Σ}]
edges:
  - x[0, 0] -> y[0, 0] -> z[0, 0] -> sum[0, 0]
  - x[0, 1] -> y[0, 1] -> z[0, 1] -> sum[0, 0]
  - x[0, 2] -> y[0, 2] -> z[0, 0]
  - x[0, 3] -> y[0, 3] -> z[0, 1]
  - x[0, 4] -> y[0, 0]
  - x[0, 5] -> y[0, 1]
  - x[0, 6] -> y[0, 2]
  - x[0, 7] -> y[0, 3]
