include: [_styles.yaml]
markup: true
title: {en: Normalising one row, zh: 对一行做归一化}
layers:
  - rows: [[x, ~, y]]
  - label: {en: Warp, zh: 线程束}
    rows: [[mean, variance, scale]]
boxes:
  x:
    title: {en: Input <latex>X</latex>, zh: 输入 <latex>X</latex>}
    frame: false
    grid: {rows: 3, columns: 5, cell: 30}
    marks:
      - {id: row, at: "1, :", style: blue, text: "<latex>x_{column}</latex>"}
      - {at: "2, :", style: grey}
  y:
    title: {en: Output <latex>Y</latex>, zh: 输出 <latex>Y</latex>}
    frame: false
    grid: {rows: 3, columns: 5}
    marks:
      - {id: result, at: "1, :", style: green, text: "<latex>y_{column}</latex>"}
      - {at: "2, :", style: grey}
  mean:
    title: {en: Mean, zh: 均值}
    lines: ['<latex>\mu = \frac{1}{n} \sum_i x_i</latex>']
  variance:
    title: {en: Variance, zh: 方差}
    lines: ['<latex>\sigma^2 = \frac{1}{n} \sum_i (x_i - \mu)^2</latex>']
  scale:
    title: {en: Scale, zh: 缩放}
    lines: ['<latex>y_i = \frac{x_i - \mu}{\sqrt{\sigma^2 + \epsilon}}</latex>']
edges:
  - {from: row, to: mean, label: {en: <latex>n</latex> values, zh: <latex>n</latex> 个值}}
  - mean -> variance -> scale -> result
