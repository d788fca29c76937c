# These run the figrender on PATH. Any file can be an input, so they always run.
- id: figrender-check
  name: figrender check
  description: Fail if a figure is stale. Needs no Java.
  entry: figrender check
  language: system
  pass_filenames: false
  always_run: true
- id: figrender-build
  name: figrender build
  description: Render stale figures.
  entry: figrender build
  language: system
  pass_filenames: false
  always_run: true
- id: figrender-lint
  name: figrender lint
  description: Find translation drift, slips of typography and broken references.
  entry: figrender lint
  language: system
  pass_filenames: false
  always_run: true
