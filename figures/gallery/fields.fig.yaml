include: [_styles.yaml]
markup: true
width: 760
title: {en: "The fields of `addi rd, rs1, imm`", zh: "`addi rd, rs1, imm` 的字段"}
layers: [{rows: [[word]]}]
boxes:
  word:
    title: ""
    frame: false
    grid:
      rows: [{en: field, zh: 字段}, "`addi a0, a0, 1`"]
      columns: [31, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, 20, 19, ~, ~, ~, 15, 14, ~, 12, 11, ~, ~, ~, 7, 6, ~, ~, ~, ~, ~, 0]
      corner: {en: bit, zh: 位}
      cell: [19, 28]
    marks:
      - {at: "0, :12", merge: true, style: amber, text: "`imm[11:0]`"}
      - {at: "0, 12:17", merge: true, style: blue, text: "`rs1`"}
      - {at: "0, 17:20", merge: true, style: grey, text: "`funct3`"}
      - {at: "0, 20:25", merge: true, style: green, text: "`rd`"}
      - {at: "0, 25:", merge: true, style: grey, text: "`opcode`"}
      - {at: "1, :", text: 0}
      - {at: ["1, 11", "1, 13:16:2", "1, 21:24:2", "1, 27", "1, 30:"], text: "**1**"}
    dimensions:
      - {side: bottom, span: ":12", label: {en: sign-extended, zh: 符号扩展}}
      - {side: bottom, span: "12:17", label: {en: source, zh: 源寄存器}}
      - {side: bottom, span: "20:25", label: {en: destination, zh: 目的寄存器}}
      - {side: bottom, label: {en: 32 bits, zh: 32 位}}
