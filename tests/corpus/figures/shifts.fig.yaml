# Written in Chinese only. Its English comes from the catalog.
title: {zh: 分拨中心的一天}
styles:
  people: {fill: "#E3F2E6", legend: {zh: 需要人工}}
  machine: {fill: "#DCE9F7", legend: {zh: 全自动}}
  trouble: {dashed: true, legend: {zh: 异常件}}
layers:
  - label: {zh: 早班}
    rows: [[gate, unload, inspect, legend]]
  - label: {zh: 中班}
    rows: [[bag, sort, weigh, repair]]
  - label: {zh: 夜班}
    rows: [[load, seal, leave, count]]
boxes:
  gate: {title: {zh: 车辆进场}, lines: [{zh: 识别车牌}], style: machine}
  unload: {title: {zh: 卸车}, lines: [{zh: 每车两人}], style: people}
  inspect: {title: {zh: 安检}, lines: [{zh: 逐件过机}], style: machine}
  weigh: {title: {zh: 称重}, lines: [{zh: 同时测量体积}], style: machine}
  repair: {title: {zh: 重新包装}, lines: [{zh: 拍照留证}], style: people}
  sort: {title: {zh: 分拣}, lines: [{zh: 按目的城市}], style: machine}
  bag: {title: {zh: 集包}, lines: [{zh: 每包不超过 25 千克}], style: people}
  load: {title: {zh: 装车}, lines: [{zh: 重货在下}], style: people}
  seal: {title: {zh: 封车}, lines: [{zh: 登记封签号}], style: people}
  leave: {title: {zh: 发车}, lines: [{zh: 通知下一站}], style: machine}
  count: {title: {zh: 清场}, lines: [{zh: 查找遗落的包裹}], style: people}
edges:
  - gate -> unload -> inspect -> weigh -> sort -> bag
  - {from: weigh, to: repair, label: {zh: 破损}, style: trouble}
  - {from: bag, to: load, label: {zh: 按线路}}
  - load -> seal -> leave -> count
