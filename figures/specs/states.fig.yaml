styles:
  default: {fill: white}
  final: {fill: "#2F6B4F"}
layers:
  - rows: [[waiting, running, done]]
boxes:
  waiting: {title: {en: Waiting, zh: 等待}}
  running: {title: {en: Running, zh: 运行}}
  done: {title: {en: Done, zh: 完成}, style: final}
edges:
  - waiting -> running -> done
  - {from: running, to: running, label: {en: heartbeat, zh: 心跳}, from_side: top}
  - {from: running, to: waiting, label: {en: timed out, zh: 超时}, from_side: bottom, to_side: bottom}
