include: [_styles.yaml]
title: {en: Copies hide behind compute, zh: 拷贝与计算重叠}
layers: [{rows: [[streams]]}]
boxes:
  streams:
    title: ""
    frame: false
    grid:
      rows: [{en: Upload, zh: 上传}, {en: Compute, zh: 计算}, {en: Download, zh: 下载}]
      columns: 10
      number: column-edges
      corner: ms
      cell: [48, 40]
      rules: columns
    marks:
      - {id: up, at: "0, 0:2", merge: true, style: blue, text: A}
      - {at: "0, 2:4", merge: true, style: amber, text: B}
      - {id: run, at: "1, 2:5", merge: true, style: blue, text: A}
      - {at: "1, 5:8", merge: true, style: amber, text: B}
      - {id: down, at: "2, 5:7", merge: true, style: blue, text: A}
      - {at: "2, 8:", merge: true, style: amber, text: B}
    dimensions:
      - {side: bottom, span: "2:8", label: {en: the GPU is busy, zh: GPU 忙碌}}
edges:
  - up -> run -> down
