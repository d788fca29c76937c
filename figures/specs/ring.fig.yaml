styles:
  old: {fill: "#E2F6F8", stroke: "#3AA9B8", legend: {en: Written first, zh: 先写入}}
  new: {fill: "#FDF1DC", stroke: "#D49A3A", legend: {en: Written after wrapping, zh: 回绕后写入}}
layers:
  - rows: [[ring], [read]]
boxes:
  ring:
    title: {en: Ring buffer, zh: 环形缓冲区}
    cells:
      - [{text: d, style: new}, {text: e, style: new}, ~, ~, ~,
         {text: a, style: old}, {text: b, style: old}, {text: c, style: old}]
  read:
    title: {en: What the reader sees, zh: 读取方所见}
    cells: [[a, b, c, d, e]]
edges:
  - {from: ring, to: read, label: {en: two copies, zh: 两次拷贝}}
