title: {en: How a page becomes searchable, zh: 页面如何进入搜索}
description:
  en: A crawler fills the index, and queries are answered from it.
  zh: 爬虫写入索引，查询从索引取得结果。
width: 640
styles:
  data: {fill: "#FDF1DC", stroke: "#D49A3A", ink: "#74480A", legend: {en: Stored data, zh: 持久数据}}
  later: {dashed: true, legend: {en: In the background, zh: 后台进行}}
layers:
  - rows: [[legend, site, ~]]
  - id: indexing
    label: {en: Indexing, zh: 建索引}
    rows:
      - [queue, crawler, splitter]
      - [~, index, index]
  - label: {en: Serving, zh: 查询}
    rows: [[cache, ranker, parser]]
boxes:
  site: {title: {en: Site, zh: 站点}, lines: [sitemap.xml]}
  queue: {title: {en: Queue, zh: 队列}, lines: [{en: oldest first, zh: 先进先出}], style: data}
  crawler: {title: {en: Crawler, zh: 爬虫}, lines: [{en: obeys robots.txt, zh: 遵守 robots.txt}]}
  splitter: {title: {en: Tokeniser, zh: 分词器}, lines: [{en: one per language, zh: 每种语言一个}]}
  index: {title: {en: Index, zh: 索引}, lines: [{en: from each word to its pages, zh: 从词到页面的映射}], style: data}
  cache: {title: {en: Cache, zh: 缓存}, lines: [{en: common queries, zh: 常见查询}], style: data}
  ranker: {title: {en: Ranker, zh: 排序}, lines: [BM25]}
  parser: {title: {en: Query parser, zh: 查询解析}, lines: [{en: "phrases, filters", zh: 短语、过滤条件}]}
edges:
  - {from: site, to: crawler, label: {en: pages, zh: 页面}}
  - {from: queue, to: crawler, label: {en: links, zh: 链接}, arrow: both}
  - crawler -> splitter -> index
  - {from: index, to: ranker, label: {en: candidates, zh: 候选页面}}
  - parser -> ranker -> cache
  - {from: indexing, to: cache, label: {en: clears, zh: 清空}, style: later}
