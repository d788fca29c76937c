title: {en: The parts of a tracking number, zh: 运单号的组成}
layers: [{rows: [[number]]}]
styles:
  place: {fill: "#DCE9F7"}
  check: {fill: "#FDF1DC"}
boxes:
  number:
    title: ""
    frame: false
    grid:
      rows: [{en: part, zh: 部分}, {en: example, zh: 示例}]
      columns: 14
      cell: [44, 30]
    marks:
      - {at: "0, :2", merge: true, text: {en: service, zh: 产品}}
      - {at: "0, 2:6", merge: true, style: place, text: {en: first hub, zh: 始发分拨中心}}
      - {at: "0, 6:12", merge: true, text: {en: serial number, zh: 流水号}}
      - {at: "0, 12:", merge: true, style: check, text: {en: check, zh: 校验}}
      - {at: "1, :2", merge: true, text: "10"}
      - {at: "1, 2:6", merge: true, style: place, text: "0571"}
      - {at: "1, 6:12", merge: true, text: "204816"}
      - {at: "1, 12:", merge: true, style: check, text: "35"}
    dimensions:
      - {side: bottom, span: ":12", label: {en: covered by the check digits, zh: 参与校验的部分}}
