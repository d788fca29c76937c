title: {en: What happens to an upload, zh: 上传的文件去了哪里}
layers:
  - rows: [[file, ~, ~]]
  - label: {en: Server, zh: 服务端}
    rows:
      - [hash, known, pack]
      - [~, join, store]
groups:
  - {id: new, label: {en: Only new data, zh: 仅限新数据}, boxes: [pack, store], style: optional}
boxes:
  file: {title: {en: A file, zh: 文件}, shape: pill}
  hash:
    title: {en: Cut and hash, zh: 切块并求哈希}
    lines: [{en: pieces of 4 MiB, zh: 每块 4 MiB}]
    align: center
    link: {en: ../freshness/, zh: ../zh/freshness/}
  known: {title: {en: "Seen before?", zh: 已经存过？}, shape: diamond, style: decision}
  pack: {title: {en: Compress, zh: 压缩}}
  store: {title: {en: Pieces, zh: 数据块}, shape: cylinder}
  join: {title: {en: Done, zh: 完成}, shape: circle}
edges:
  - file -> hash -> known
  - {from: known, to: pack, label: {en: "no", zh: 否}}
  - {from: known, to: join, label: {en: "yes", zh: 是}}
  - pack -> store -> join
styles:
  decision: {fill: "#FDE7C3"}
  optional: {dashed: true}
