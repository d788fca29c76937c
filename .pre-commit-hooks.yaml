# These run the figrender on PATH. Any file can be an input, so they always run. They judge what is
# staged, because pre-commit itself does not notice an output that was never added.
- id: figrender-check
  name: figrender check
  description: Fail if the commit would hold a stale figure. Needs no Java.
  entry: figrender check --staged
  language: system
  pass_filenames: false
  always_run: true
- id: figrender-build
  name: figrender build
  description: The same, and render the stale figures so that they can be added.
  entry: sh -c 'figrender check --staged >/dev/null 2>&1 || { figrender build; figrender check --staged; }'
  language: system
  pass_filenames: false
  always_run: true
- id: figrender-lint
  name: figrender lint
  description: Find translation drift, slips of typography and broken references.
  entry: figrender lint --staged
  language: system
  pass_filenames: false
  always_run: true
