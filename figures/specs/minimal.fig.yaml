layers:
  - rows:
      - [fetch, decode, execute]
      - [~, ~, retire]
edges:
  - fetch -> decode -> execute -> retire
  - {from: retire, to: fetch, label: {en: on a wrong guess, zh: 预测失败时}, dashed: true}
