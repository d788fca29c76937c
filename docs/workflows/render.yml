# Renders for authors who cannot, and commits the figures to the branch that they pushed.
name: render figures
on:
  push:
    branches: ["**", "!main"]
permissions:
  contents: write
concurrency: render-${{ github.ref }}

jobs:
  render:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/figrender@v0.1.0
        with:
          command: build
          arguments: --prune
      - name: Commit what changed
        run: |
          git add --all
          git diff --cached --quiet && exit
          git -c user.name='github-actions[bot]' \
            -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --message 'Render figures'
          git push
