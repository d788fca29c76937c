# yaml-language-server: $schema=../src/producers/spec/figure.schema.json
title: {en: How figrender turns a source into a figure, zh: figrender 如何把源文件变成插图}
description:
  en: >-
    The pipeline sends each stale source to a producer. Every producer ends in an SVG tree with text,
    which one typesetter outlines, using the shaper that the producers measured with.
  zh: 流水线把过期的源文件交给生成端。各生成端都输出带文本的 SVG 树，再由同一个排版器转为轮廓，测量与绘制共用一套字形排布。
width: 800
styles:
  producer: {fill: "#EFE9FA", stroke: "#8E6CCF", ink: "#4A2C8F"}
  type: {fill: "#E2F6F8", stroke: "#3AA9B8", ink: "#0B5E6A"}
layers:
  - rows:
      - [watch, cli, commands]
      - [project, pipeline, lock]
  - id: producers
    label: {en: "producers/: each kind reads and draws", zh: "producers/：每种源文件各自读取、绘制"}
    rows: [[plantuml, spec, generator, drawn]]
  - rows: [[tools, text, svg, output]]
boxes:
  watch: {title: watch/, lines: [{en: "file events, preview page", zh: 文件事件、预览页}]}
  cli: {title: cli/, lines: [{en: "commands, reporting", zh: 命令、报告}]}
  commands:
    title: lint/ review/ raster/ site/
    lines: [{en: "lint, diff, export, init", zh: 检查、对比、导出、初始化}]
  project: {title: project/ catalog/, lines: [{en: "sources, translations", zh: 源文件、译文}]}
  pipeline: {title: pipeline/, lines: [{en: "select, render, commit", zh: 选择、渲染、提交}]}
  lock: {title: lock/, lines: [{en: why an output is stale, zh: 输出为何过期}]}
  plantuml: {title: plantuml/, lines: [{en: a warm JVM, zh: 常驻的 JVM}], style: producer}
  spec: {title: spec/, lines: [{en: "route, space, paint", zh: 布线、定距、绘制}], style: producer}
  generator: {title: generator/, lines: [{en: your programs, zh: 你的程序}], style: producer}
  drawn: {title: graphviz/ drawn/ copied/, lines: [{en: dot and SVG files, zh: dot 与 SVG 文件}], style: producer}
  tools: {title: tools/, lines: [{en: "jar, Java, dot", zh: jar、Java、dot}]}
  text: {title: text/, lines: [{en: "fonts, shaping", zh: 字体、字形排布}], style: type}
  svg: {title: fit/ typeset/ dark/, lines: ["svg/ css/ shapes/"], style: type}
  output: {title: {en: Output and record, zh: 输出与记录}, lines: ["figrender.lock/"]}
edges:
  - cli -> watch
  - cli -> commands
  - cli -> pipeline
  - watch -> pipeline
  - {from: project, to: pipeline, label: {en: sources, zh: 源文件}}
  - {from: pipeline, to: lock, label: {en: "fresh?", zh: 是否最新}}
  - {from: pipeline, to: producers, label: {en: stale sources, zh: 过期的源文件}}
  - {from: commands, to: producers, label: {en: "labels, structure", zh: 标签、结构}, dashed: true}
  - {from: generator, to: spec, label: JSON}
  - {from: plantuml, to: tools, dashed: true}
  - {from: producers, to: text, label: {en: measure with, zh: 用于测量}, dashed: true}
  - {from: producers, to: svg, label: {en: SVG tree, zh: SVG 树}}
  - {from: svg, to: text, dashed: true}
  - svg -> output
