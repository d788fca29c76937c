title: How a scan reaches the customer
description: Devices report scans, the core records them, and other services pass them on.
width: 820
markup: true
styles:
  device: {fill: "#E3F2E6", legend: In the street}
  data: {fill: "#FDF1DC", legend: Stored data}
  later: {dashed: true, legend: In the background}
layers:
  - label: Devices
    rows: [[handheld, belt, locker, legend]]
  - id: core
    label: Core services
    rows:
      - [gateway, gateway, gateway, ~]
      - [duplicates, tracker, log, archive]
  - label: For customers
    rows: [[estimate, page, notifier, ~]]
boxes:
  handheld: {title: Hand scanner, lines: [carried by couriers], style: device}
  belt: {title: Belt camera, lines: [six sides at once], style: device}
  locker: {title: Locker, lines: [reports each door], style: device}
  gateway: {title: Device gateway, lines: ["checks the certificate, and stamps `received_at`"]}
  duplicates: {title: Duplicate filter, lines: [remembers one hour]}
  tracker: {title: Tracker, lines: ["the **only** writer of status"]}
  log: {title: Scan log, lines: [ordered by parcel], style: data}
  archive: {title: Archive, lines: [kept for two years], style: data}
  estimate: {title: Arrival estimate, lines: [learns from past rounds]}
  page: {title: Tracking page, lines: [needs no account]}
  notifier: {title: Notifier, lines: [silent at night]}
edges:
  - handheld -> gateway
  - belt -> gateway
  - {from: locker, to: gateway, label: pickup codes, arrow: both}
  - {from: gateway, to: duplicates, label: raw scans}
  - duplicates -> tracker -> log
  - {from: log, to: archive, label: nightly, style: later}
  - {from: tracker, to: page, label: status}
  - {from: log, to: notifier, label: arrivals, style: later}
  - estimate -> page
