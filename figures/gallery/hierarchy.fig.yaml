include: [_styles.yaml]
markup: true
title: {en: A tile on its way to a thread, zh: tile 到达线程的路径}
layers:
  - rows: [[global, shared, registers]]
boxes:
  global:
    title: {en: Global memory, zh: 全局内存}
    lines: [{en: every block; about 400 cycles, zh: 所有线程块可见，约 400 周期}]
    grid: {rows: 8, columns: 8, cell: 22}
    marks: [{id: tile, at: "0:4, 4:8", merge: true, style: blue, text: "T_{01}"}]
    dimensions: [{side: left, label: M}, {side: bottom, label: K}]
  shared:
    title: {en: Shared memory, zh: 共享内存}
    lines: [{en: one block; about 30 cycles, zh: 线程块内可见，约 30 周期}]
    grid: {rows: 4, columns: 4, cell: 22}
    marks:
      - {at: ":, :", style: blue}
      - {id: slice, at: "1, 2:4", style: amber}
    dimensions: [{side: bottom, label: "`block_K`"}]
  registers:
    title: {en: Registers, zh: 寄存器}
    lines: [{en: one thread; 1 cycle, zh: 线程私有，1 周期}]
    grid: {rows: 2, columns: 2, cell: 22}
    marks: [{at: "1, :", style: amber, text: "r_{column}"}]
edges:
  - {from: tile, to: "shared[:, :]", label: "`cp.async`"}
  - {from: slice, to: "registers[1, :]", label: "`ld.shared`"}
